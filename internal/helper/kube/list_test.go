package kube

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"testing"

	"k8s.io/client-go/rest"
)

func TestEachFollowsThePagesOfAList(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		query := r.URL.Query()
		if query.Get("limit") != "2" || query.Get("fieldSelector") != "a=b" || !strings.Contains(r.Header.Get("Accept"), "as=PartialObjectMetadataList") {
			t.Errorf("got the query %v, which accepts %s", query, r.Header.Get("Accept"))
		}
		fmt.Fprint(w, map[string]string{
			"":     `{"metadata": {"continue": "more"}, "items": [{"kind": "A"}, {"kind": "B"}]}`,
			"more": `{"items": [{"kind": "C"}]}`,
		}[query.Get("continue")])
	}))
	defer server.Close()
	client, err := NewClient(&rest.Config{Host: server.URL})
	if err != nil {
		t.Fatal(err)
	}
	var kinds []string
	query := Query{Path: "/api/v1/pods", FieldSelector: "a=b", PageSize: 2, MetadataOnly: true}
	err = Each(t.Context(), client, query, func(item struct{ Kind string }) { kinds = append(kinds, item.Kind) })
	if err != nil || !slices.Equal(kinds, []string{"A", "B", "C"}) {
		t.Errorf("got %v and %v", kinds, err)
	}
}
