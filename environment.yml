name: pifpt
channels:
  - conda-forge
dependencies:
  - python>=3.11
  - bokeh>=3.8
  - chardet>=7.4
  - holoviews>=1.22
  - linkify-it-py<3
  - matplotlib-base>=3.9
  - numba>=0.61
  - numpy>=2.0
  - pandas>=2.2
  - panel>=1.9.4
  - panel-material-ui>=0.14
  - param>=2.4.2
  - psutil>=5.9
  - python-calamine>=0.3
  - scipy>=1.13
  - segno>=1.6
  - pip
  - pip:
      - "-e ."
