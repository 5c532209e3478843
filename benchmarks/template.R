# The baseline in R: darts thrown one at a time and rounded at each throw, as the paper does. Prints throws and seconds.
set.seed(117691204)
limit <- 300000
aim <- round(pi, 5)
misses <- 0
seconds <- system.time(for (throws in seq_len(limit)) {
  misses <- misses + (runif(1, -1, 1)^2 + runif(1, -1, 1)^2 > 1)
  estimate <- 4 * (1 - misses / throws)
  rounded <- round(estimate, 5)
  if (round(estimate - aim, 5) == 0) break
})[["elapsed"]]
cat(throws, seconds, "\n")
