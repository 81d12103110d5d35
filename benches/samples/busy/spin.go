package main

import "syscall"

func used() float64 {
	var usage syscall.Rusage
	syscall.Getrusage(syscall.RUSAGE_SELF, &usage)
	return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e6
}

func spin(round int) float64 {
	began := used()
	for used()-began < 200 {
	}
	return used() - began
}
