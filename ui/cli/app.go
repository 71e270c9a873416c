package cli

import (
	"bufio"
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"askback/flows/project"
	"askback/store"
	"askback/store/disk"
	"askback/ui/settings"
)

// globalFlags are those that every command takes.
type globalFlags struct {
	store, project, model string
	transcriptRoots       []string
	allProjects           bool
	json, plain           bool
}

// app is what commands share. Everything costly opens on first use.
type app struct {
	in          *os.File
	out, errOut *output
	getenv      func(string) string
	flags       globalFlags

	lines        *bufio.Reader
	openedStore  *store.Store
	openedPlace  *place
	loadedConfig *settings.Settings
}

func newApp(in, out, errOut *os.File, getenv func(string) string) *app {
	return &app{in: in, out: &output{file: out}, errOut: &output{file: errOut}, getenv: getenv}
}

// with returns an app on the same terminal that works somewhere else.
func (a *app) with(flags globalFlags, getenv func(string) string) *app {
	return &app{in: a.in, out: a.out, errOut: a.errOut, getenv: getenv, flags: flags}
}

// place is where a command works: the project, the store and the person's folders.
type place struct {
	project.Project
	store *store.Store
	homes project.Homes
	dir   string // the working folder, or the one that --project names
}

// place touches neither the store nor the settings.
func (a *app) place() (*place, error) {
	if a.openedPlace != nil {
		return a.openedPlace, nil
	}
	home := a.home()
	storeDir := a.flags.store
	if storeDir == "" {
		if storeDir = settings.StoreDir(home, a.getenv); home == "" && a.getenv("ASKBACK_HOME") == "" && !filepath.IsAbs(storeDir) {
			return nil, errors.New("cannot find your home folder; set HOME, or name a folder with --store")
		}
	}
	storeDir, err := filepath.Abs(storeDir)
	if err != nil {
		return nil, disk.Explain("find", storeDir, err)
	}
	dir, err := filepath.Abs(a.flags.project)
	if err != nil {
		return nil, fmt.Errorf("cannot find the working folder: %w; go to one that exists", err)
	}
	a.openedStore = store.At(storeDir)
	a.openedPlace = &place{Project: project.Of(dir), store: a.openedStore, homes: project.HomesOf(home, a.getenv), dir: dir}
	return a.openedPlace, nil
}

func (a *app) home() string {
	if home := a.getenv("USERPROFILE"); home != "" && filepath.Separator == '\\' {
		return home
	}
	return a.getenv("HOME")
}

func (a *app) personalSettingsPath() string { return settings.PersonalPath(a.home(), a.getenv) }

// settings reads both files, and warns once of keys that mean nothing.
func (a *app) settings() (*settings.Settings, error) {
	if a.loadedConfig != nil {
		return a.loadedConfig, nil
	}
	here, err := a.place()
	if err != nil {
		return nil, err
	}
	loaded, err := settings.Load(a.personalSettingsPath(), here.Checkout)
	if err != nil {
		return nil, err
	}
	for _, ignored := range loaded.Ignored {
		a.warn("%s", ignored)
	}
	a.loadedConfig = &loaded
	return a.loadedConfig, nil
}

// interruptible is for work that must tidy up when stopped. Elsewhere a signal
// just ends the process, which the store is built to survive.
func interruptible() (context.Context, context.CancelFunc) {
	return signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
}

func (a *app) backUp() {
	if a.openedStore == nil {
		return
	}
	if err := a.openedStore.BackUpIfDue(); err != nil {
		a.warn("the store was not backed up: %v", err)
	}
}
