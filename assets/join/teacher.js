// The key comes after the #, which a browser sends to no server or proxy. It leaves the address before anything loads.
const key = new URLSearchParams(location.hash.slice(1)).get("key")
history.replaceState(null, "", location.pathname + location.search)
if (key) localStorage.setItem(`pifpt: key of ${new URL("app", location.href).pathname}`, key)
location.replace(`app${location.search}`)
