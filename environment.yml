name: pifpt
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - bokeh>=3.9,<3.10
  - cachetools>=5.5
  - chardet>=7.4.3
  - holoviews>=1.22
  - jinja2>=3
  - lazy-loader>=0.4
  - linkify-it-py<3
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - panel>=1.9.4,<1.10
  - param>=2.4.2
  - pillow>=10.1
  - platformdirs>=4
  - psutil>=5.9
  - python-calamine>=0.6.1
  - scipy>=1.13
  - segno>=1.6
  - tqdm>=4.66
  - pip
  - pip:
      - "-e ."
