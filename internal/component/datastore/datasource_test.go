package datastore

import (
	"net/url"
	"strings"
	"testing"
)

func FuzzDataSource(f *testing.F) {
	f.Add("p@ss/w?rd")
	f.Add("line\nbreak")
	f.Add("\xff")
	f.Add("\u2028")
	f.Fuzz(func(t *testing.T, password string) {
		source := "postgres://kine:hunter2" + password + "@db:5432/demo"
		problem := dataSourceProblem(source, 1)
		if strings.Contains(problem, "hunter2") {
			t.Errorf("the problem repeats the password: %s", problem)
		}
		if problem == "" && (strings.ContainsAny(source, "\x00\n\r\u0085\u2028\u2029") || source != strings.ToValidUTF8(source, "")) {
			t.Errorf("%q would not stay one line of YAML", source)
		}
		escaped := "postgres://" + url.UserPassword("kine", password).String() + "@db/demo?password=" + url.QueryEscape(password)
		if locationOf(escaped) != locationOf("postgres://db-user@db:5432/demo?sslmode=require") {
			t.Errorf("the password %q moves the database", password)
		}
	})
}
