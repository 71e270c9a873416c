package cli

// fakePrograms stand in for outside programs, on the PATH of every script.
func fakePrograms() map[string]func() { return map[string]func(){} }
