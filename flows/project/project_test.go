package project

import (
	"path/filepath"
	"testing"

	"askback/store/storetest"
)

func TestEveryWorktreeIsTheSameProject(t *testing.T) {
	dir := storetest.Folder(t, map[string]string{
		"shop/.git/worktrees/fix/HEAD": "", "shop/src/a.go": "",
		"fix/.git": "gitdir: ../shop/.git/worktrees/fix\r\n", "fix/src/a.go": "",
		"shop/lib/.git":  "gitdir: ../.git/modules/lib\n",
		"home/.git/HEAD": "", "home/notes/a.md": "",
	})
	t.Setenv("HOME", filepath.Join(dir, "home"))
	t.Setenv("USERPROFILE", filepath.Join(dir, "home"))
	for from, want := range map[string]string{
		"shop/src": "shop", "fix/src": "shop", "shop/deleted": "shop", "shop/.claude/worktrees/gone": "shop",
		"shop/lib": "shop/lib", "home/notes": "home/notes",
	} {
		if got := Of(filepath.Join(dir, from)).Root; got != filepath.Join(dir, want) {
			t.Errorf("%s belongs to %s, want %s", from, got, want)
		}
	}
	if got := Of(filepath.Join(dir, "fix/src")).Checkout; got != filepath.Join(dir, "fix") {
		t.Errorf("the checkout is %s", got)
	}
}

func TestAProjectFromAnotherSystem(t *testing.T) {
	if got := Of("/srv/gone/shop/.worktrees/2"); got.Root != "/srv/gone/shop" {
		t.Errorf("got %+v", got)
	}
	if got := Of(`Q:\code\shop\.claude\worktrees\fix`); got.Root != `Q:\code\shop` || got.Name() != "shop" {
		t.Errorf("got %+v", got)
	}
}
