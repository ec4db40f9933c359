title: "STAT 201: <Regression> & more"
leave_out: [11]
withhold_solutions: [generalized]
folder: ours
