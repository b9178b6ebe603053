package scenario

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"
)

var (
	fencedBlock = regexp.MustCompile("(?ms)^ *```.*?^ *```")
	linkTarget  = regexp.MustCompile(`\]\(([^)\s]+)\)`)
	headingText = regexp.MustCompile(`(?m)^#+ (.+)$`)

	// GitHub leaves these characters out of a heading's anchor.
	notInAnchor = regexp.MustCompile(`[^\pL\pN _-]`)

	// Comments and messages name a page by its path from the top of the repository.
	pageMention = regexp.MustCompile(`(?:^|[^\w/])(docs/[\w/-]+\.md(?:#[\w-]+)?)`)
)

// repositoryFiles returns the text of the repository's files by path, without test data
// and build output.
func repositoryFiles(t *testing.T, repository fs.FS) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := fs.WalkDir(repository, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		if entry.IsDir() && slices.Contains([]string{".git", "dist", "testdata"}, entry.Name()) {
			return fs.SkipDir
		}
		if !entry.Type().IsRegular() {
			return nil
		}
		text, err := fs.ReadFile(repository, name)
		files[name] = string(text)
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

// manualPages returns the text of every Markdown page by path.
func manualPages(t *testing.T) map[string]string {
	t.Helper()
	pages := map[string]string{}
	for name, text := range repositoryFiles(t, os.DirFS("../..")) {
		if path.Ext(name) == ".md" {
			pages[name] = text
		}
	}
	if pages["docs/tenants/getting-started.md"] == "" {
		t.Fatal("found no manual")
	}
	return pages
}

// brokenLinks checks the relative links in pages, and the pages that other files mention.
func brokenLinks(t *testing.T, repository fs.FS) []string {
	t.Helper()
	files := repositoryFiles(t, repository)
	var broken []string
	for name, text := range files {
		links, base := pageMention.FindAllStringSubmatch(text, -1), "."
		if path.Ext(name) == ".md" {
			links, base = linkTarget.FindAllStringSubmatch(fencedBlock.ReplaceAllString(text, ""), -1), path.Dir(name)
		}
		for _, link := range links {
			if strings.Contains(link[1], "://") {
				continue
			}
			target := name
			file, anchor, _ := strings.Cut(link[1], "#")
			if file != "" {
				target = path.Join(base, file)
			}
			if _, err := fs.Stat(repository, target); err != nil || (anchor != "" && !hasAnchor(files[target], anchor)) {
				broken = append(broken, fmt.Sprintf("%s: %s", name, link[1]))
			}
		}
	}
	slices.Sort(broken)
	return broken
}

func hasAnchor(page, anchor string) bool {
	headings := headingText.FindAllStringSubmatch(fencedBlock.ReplaceAllString(page, ""), -1)
	return slices.ContainsFunc(headings, func(heading []string) bool {
		return strings.ReplaceAll(notInAnchor.ReplaceAllString(strings.ToLower(heading[1]), ""), " ", "-") == anchor
	})
}

func TestEveryLinkToTheManualResolves(t *testing.T) {
	t.Parallel()
	for _, link := range brokenLinks(t, os.DirFS("../..")) {
		t.Errorf("broken link in %s", link)
	}
}

func TestABrokenLinkIsFound(t *testing.T) {
	t.Parallel()
	// The folder's name is kept apart, so that this file mentions no page that is missing.
	const docs = "docs"
	got := brokenLinks(t, fstest.MapFS{
		docs + "/a/one.md": {Data: []byte("# One\n[a](../two.md#whats-in-spec) [b](#one) [c](../a) [d](https://example.com/x.md)\n" +
			"[e](two.md) [f](../two.md#comment) [g](#two)\n")},
		docs + "/two.md": {Data: []byte("# Two\n## What's in `spec`?\n```sh\n# Comment\n[h](nowhere.md)\n```\n")},
		"main.go":        {Data: []byte("// See " + docs + "/two.md#two and " + docs + "/three.md.\n")},
	})
	want := []string{
		docs + "/a/one.md: #two",
		docs + "/a/one.md: ../two.md#comment",
		docs + "/a/one.md: two.md",
		"main.go: " + docs + "/three.md",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("broken links (-want +got):\n%s", diff)
	}
}

func TestTheREADMELinksToEveryPage(t *testing.T) {
	t.Parallel()
	pages := manualPages(t)
	for name := range pages {
		if strings.HasPrefix(name, "docs/") && !strings.Contains(pages["README.md"], "]("+name+")") {
			t.Errorf("README.md doesn't link to %s", name)
		}
	}
}
