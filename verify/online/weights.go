package online

// matchers are all that Score knows. TestRefit fits their weights on both tasks of SVC2004, keeping each zero.
// The classic matchers' cues are left out of the fusion, since they add nothing to it in cross-validation.
var matchers = []matcher{
	{"fusion", []witness{kinematicWitness, habitWitness}, []term{
		{always, 5.26, 7.07},
		{movementCue, -4.49, -8.81},
		{movementSpread, 0, 5.70},
		{bestThirdCue, -11.98, -20.85},
		{bestThirdSpread, 0, 7.83},
		{shapeCue, -2.67, -3.15},
		{slower, -1.64, 0},
		{faster, 14.43, 4.36},
		{travel, 3.93, 3.22},
		{length, -0.92, 0},
		{hasPressure, 2.02, 1.75},
		{pressureCue, -1.52, -4.55},
		{pressureSpread, 0, 2.10},
		{levelCue, -2.56, -1.37},
		{leanCue, -3.93, -2.37},
	}},
	{"kinematic", []witness{kinematicWitness}, []term{
		{always, 4.89, 7.12},
		{movementCue, -6.51, -13.64},
		{movementSpread, 0, 17.71},
		{bestThirdCue, -11.92, -20.28},
	}},
	{"dtw", []witness{warpingWitness}, []term{
		{always, 5.19, 5.92},
		{warpingCue, -11.68, -20.33},
		{warpingSpread, 0, 11.02},
	}},
	{"hmm", []witness{chainWitness}, []term{
		{always, 3.17, 3.36},
		{chainCue, -23.01, -28.51},
		{chainSpread, 16.01, 26.10},
	}},
	{"global", []witness{parameterWitness}, []term{
		{always, 4.57, 5.03},
		{parameterCue, -4.55, -5.43},
	}},
	{"pressure", []witness{pressureWitness}, []term{
		{always, 0.11, -1.14},
		{networkCue, 0.30, 0.48},
		{segmentCue, -2.04, -2.80},
	}},
}
