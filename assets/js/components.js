// Panel finds each component's code here, by the name of its Python class.
export default {
  ChartCard: {render: renderChartCard},
  ClassConsole: {render: renderClassConsole},
  ClassForm: {render: renderClassForm},
  DrawnSignal: {render: ({model}) => void setTimeout(() => model.send_msg({action: "drawn"}))},
  Header: {render: renderHeader},
  LessonBar: {render: renderLessonBar},
  PageSaver: {render: renderPageSaver},
  Playhead: {render: renderPlayhead},
  Question: {render: renderQuestion},
  ReadingView: {render: renderReadingView},
  SettingsForm: {render: renderSettingsForm},
  SolverPicker: {render: renderSolverPicker},
  Status: {render: renderStatus},
  Busy: {render: renderStatus},
  Switcher: {render: renderSwitcher},
  TableCard: {render: renderTableCard},
  UploadBox: {render: renderUploadBox},
  VoteBars: {render: renderVoteBars},
}

// For tests and benchmarks.
window.pifpt = {plots: bokehInternals.plots, missing: bokehInternals.missing, numberText}
