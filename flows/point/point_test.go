package point

import (
	"slices"
	"testing"
)

func TestAClauseBecomesACleanRule(t *testing.T) {
	for said, want := range map[string]string{
		"no, use pnpm not npm":                                 "Use pnpm, never npm.",
		"no, we use pnpm here, never npm":                      "Use pnpm, never npm.",
		"we use pnpm in this repo":                             "Always use pnpm.",
		"I prefer tabs over spaces":                            "Use tabs, never spaces.",
		"can you use a switch instead of nested ifs?":          "Use a switch, never nested ifs.",
		"stop touching anything under deploy/":                 "Never touch anything under deploy/.",
		"I told you not to touch the migrations.":              "Never touch the migrations.",
		"Leave deploy/ alone.":                                 "Never change deploy/.",
		"never force push, open a PR":                          "Never force push; open a PR instead.",
		"No force pushes.":                                     "Never use force pushes.",
		"No use of globals":                                    "Never use globals.",
		"No deploys on Friday":                                 "Never deploy on Friday.",
		"No emoji in release notes.":                           "Never use emoji in release notes.",
		"too long. always keep answers under five lines":       "Always keep answers under five lines.",
		"From now on, scrub tokens before logging. Thanks":     "Always scrub tokens before logging.",
		"From now on, mask tokens before logging.":             "Always mask tokens before logging.",
		"Don't shadow builtins because it confuses the linter": "Never shadow builtins.",
		"DON’T ADD COMMENTS!!":                                 "Never add COMMENTS.",
		"Ask before deleting branches":                         "Ask me before you delete branches.",
		"Stop asking me before you run the tests.":             "Never ask me before you run the tests.",
		"Why aren't we using table tests for these cases?":     "Always use table tests.",
		"Before you push, make sure to run `make lint`.":       "Always run `make lint` before you push.",
		"Remove debug logs before review":                      "Always remove debug logs before review.",
		"can we drop the em dashes?":                           "Never use em dashes.",
		"don't touch that file":                                "Never touch deploy/prod.yaml.",
		"Nein, bitte die Einstellungen nicht ändern.":          "Die Einstellungen nicht ändern.",
		"不要修改配置文件，先写测试。":                                       "不要修改配置文件，先写测试。",
		"コメントは消さないでください。":                                      "コメントは消さないでください。",
		"Don't commit without asking me.":                      "Ask me before you commit.",
		"Never push unless I tell you to.":                     "Ask me before you push.",
		"No uses nunca npm en el proyecto.":                    "No uses nunca npm en el proyecto.",
		"Please stop adding comments everywhere":               "Never add comments.",
		"I told you never to commit .env files!":               "Never commit .env files.",
		"Commit messages must be in English":                   "Always make sure commit messages are in English.",
		"Errors must never be ignored.":                        "Never let errors be ignored.",
		"deploy/ is off limits":                                "Never change deploy/.",
		"Too verbose. Be concise.":                             "Always keep your answers short.",
		"No, snake_case, not camelCase.":                       "Use snake_case, never camelCase.",
		"Never print my token [secret] in logs":                "Never print my token in logs.",
		"Nie używaj npm, zawsze używaj pnpm.":                  "Nie używaj npm, zawsze używaj pnpm.",
		"Rule: no default exports.":                            "Never use default exports.",
		"Never, ever run migrations against production.":       "Never run migrations against production.",
		"Use black for formatting, always.":                    "Always use black for formatting.",
		"Always return errors, never panic.":                   "Never panic; return errors instead.",
		"You always forget to update the changelog.":           "Always update the changelog.",
		"From now on, all queries go through the store.":       "Always make sure all queries go through the store.",
		"Não use npm, use pnpm.":                               "Não use npm, use pnpm.",
		"Don't use inline styles. Use classes.":                "Never use inline styles; use classes instead.",
		"Tests belong in tests/unit":                           "Always put tests in tests/unit.",
		"You didn't run the tests.":                            "Always run the tests.",
		"No, nunca uses npm en el proyecto":                    "Nunca uses npm en el proyecto.",
	} {
		found := Parse(said, "deploy/prod.yaml")
		if len(found) != 1 || found[0].Strength == 0 || found[0].Rules()[0] != want {
			t.Errorf("%q gave %+v, want %q", said, found, want)
		}
	}
}

func TestWhatDoesNotCarryOverIsNoGeneralInstruction(t *testing.T) {
	for _, said := range []string{
		"I never said that", "never mind", "no problem", "no, that is wrong", "don't worry about linting for now", "don't do that",
		"I don't know why it fails", "the build always fails on Mondays", "Don't merge yet", "always fails on CI", "Test fails on main",
		"fix the failing tests", "I don't want a merge conflict", "don't print anything if the error is silent", "stop", "No such file or directory",
		"don't revert e259b8e1", "you need to rename the package", "it doesn't work, it never loads", "das funktioniert nicht",
		"Should I never use this?", "we shouldn't commit to the shadow branch, right?", "I don't want to lose any details", "no tests ran", "No module named yaml", "do not disturb mode is broken",
		"Add a tooltip that says: never share passwords", "No funciona, el botón sigue roto.", "Der Test schlägt immer fehl, bitte prüfen", "no force push in this repo", "The buttons should be blue", "no, Tuesday not Monday",
	} {
		for _, found := range Parse(said, "") {
			if found.Strength > Passing {
				t.Errorf("%q gave %q", said, found.Rules())
			}
		}
	}
}

func TestOneFileCanStandForItsFolder(t *testing.T) {
	got := Parse("never edit api/gen/types.ts", "")[0].Rules()
	want := []string{"Never edit api/gen/types.ts.", "Never edit anything under api/gen/.", "Ask me before you edit api/gen/types.ts."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}

func TestPointsAreCompared(t *testing.T) {
	for _, c := range []struct{ a, b, want string }{
		{"use pnpm not npm", "we use pnpm here", "same"},
		{"Use pnpm, never npm.", "don't use npm", "same"},
		{"Never modify files under deploy/.", "stop touching anything under deploy/", "same"},
		{"Don't add comments to the cache.", "stop writing comments in the parser", "same"},
		{"Never edit generated files.", "Ask me before you edit generated files.", "same"},
		{"Never use emoji.", "Only use emoji when I ask.", "same"},
		{"Always run the linter.", "By default, run the linter; ask me before making an exception.", "same"},
		{"Use pnpm, never npm.", "Always use npm.", "opposed"},
		{"Use pnpm, never npm.", "Use npm, not pnpm.", "opposed"},
		{"Always add comments.", "Never add comments.", "opposed"},
		{"Use tabs for indentation.", "Never use tabs.", "opposed"},
		{"Never touch the cache.", "Never touch the parser.", "apart"},
		{"Don't mock the database in tests.", "No mocks for the DB.", "same"},
		{"Don't add new dependencies without asking.", "Ask before installing packages.", "same"},
		{"Don't swallow errors.", "Stop swallowing exceptions", "same"},
		{"Don't use any in TypeScript.", "Stop using any.", "same"},
		{"Don't use console.log, use the logger.", "Use the logger.", "same"},
		{"Never edit files under deploy/.", "Never edit files under vendor/.", "apart"},
		{"Never edit src/gen/api/.", "Never edit src/gen/db/.", "apart"},
		{"Always run the linter before committing.", "Always run the tests before committing.", "apart"},
		{"Indent with tabs.", "Indent with spaces.", "opposed"},
		{"Use pnpm.", "Always use yarn.", "opposed"},
		{"Use snake_case for variables.", "Use PascalCase for classes.", "apart"},
		{"Run the tests with pytest.", "Always run the tests before committing.", "apart"},
		{"Package manager: pnpm", "Use pnpm, never npm.", "same"},
		{"The deploy/ directory is read-only.", "Never touch deploy/.", "same"},
		{"Never use npm.", "We use pnpm here.", "same"},
		{"Never use npm.", "Never use yarn.", "apart"},
		{"Don't add comments.", "Don't remove comments.", "apart"},
		{"Don't reformat the code.", "Stop reformatting files.", "same"},
		{"Don't hardcode URLs.", "No hard-coded URLs.", "same"},
		{"Use single quotes.", "single quotes, not double quotes", "same"},
		{"Never skip tests.", "Never delete tests.", "apart"},
		{"Always write tests first.", "Don't run the integration tests.", "apart"},
	} {
		a, b, got := OfRule(c.a)[0], OfRule(c.b)[0], "apart"
		if a.Same(b) && b.Same(a) {
			got = "same"
		} else if a.Contradicts(b) && b.Contradicts(a) {
			got = "opposed"
		}
		if got != c.want {
			t.Errorf("%q and %q are %s, want %s", c.a, c.b, got, c.want)
		}
	}
}

func TestAComplaintRaisesAPointOnlyByItsTellingWords(t *testing.T) {
	var index Index[string]
	for _, rule := range []string{"Never touch deploy/.", "Always write tests."} {
		index.Add(OfRule(rule)[0], rule)
	}
	if got := index.RaisedBy(SubjectOf("deploy/ is in the diff again")); !slices.Equal(got, []string{"Never touch deploy/."}) {
		t.Errorf("got %q", got)
	}
	if got := index.RaisedBy(SubjectOf("the deploy tests are failing")); len(got) > 0 {
		t.Errorf("a bug report raised %q", got)
	}
}

func FuzzParse(f *testing.F) {
	for _, seed := range []string{"no, use pnpm not npm", "leave `a b` alone", "不要改", "only add when i ask", "if x, from now on (a) do not"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, found := range Parse(text, "a/b.go") {
			if rules := found.Rules(); len(rules) < 2 || rules[0] == rules[1] {
				t.Errorf("%q gave %q", text, rules)
			}
		}
		for _, pt := range OfRule(text) {
			SubjectOf(text).raises(pt)
		}
	})
}

func TestATasteShownInOneFileIsOfferedForAll(t *testing.T) {
	got := Parse("use table tests in cart/total_test.go instead of loops", "")[0].Rules()
	want := []string{"Use table tests, never loops.", "Use table tests in cart/total_test.go, never loops; other files may differ."}
	if !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
