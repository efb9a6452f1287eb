package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/ductus/ductus/model"
)

// addHandFlags gives a command --hand and the controls, and returns a function that opens the hand that they describe.
func addHandFlags(cmd *cobra.Command) func() (*model.Hand, error) {
	name := cmd.Flags().String("hand", model.DefaultName, "a bundled hand (see ductus hands), a .hand file, random:SEED, or a blend A+B@0.5")
	open := addControlFlags(cmd)
	return func() (*model.Hand, error) { return open(*name) }
}

// addControlFlags gives a command a flag for each feature of a hand, and returns a function that opens a hand under them.
func addControlFlags(cmd *cobra.Command) func(name string) (*model.Hand, error) {
	values := map[string]*float64{}
	for _, feature := range model.Features {
		help := fmt.Sprintf("%s; %g to %g (default: the hand's own)", feature.Help, feature.Min, feature.Max)
		values[feature.Name] = cmd.Flags().Float64(feature.Name, 0, help)
	}
	return func(name string) (*model.Hand, error) {
		hand, err := model.Open(name)
		if err != nil {
			return nil, err
		}
		controls := model.Controls{}
		for feature, value := range values {
			if cmd.Flags().Changed(feature) {
				controls[feature] = *value
			}
		}
		return hand.With(controls)
	}
}
