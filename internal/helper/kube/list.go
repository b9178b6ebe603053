package kube

import (
	"context"
	"encoding/json"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/client-go/rest"
)

// A Query selects the objects to list or to watch. A PageSize of 0 reads them in one request.
type Query struct {
	Path, FieldSelector, LabelSelector string
	PageSize                           int
	MetadataOnly                       bool
}

// Named selects one object of a collection.
func Named(path, name string) Query { return Query{Path: path, FieldSelector: "metadata.name=" + name} }

func (q Query) selectIn(request *rest.Request) *rest.Request {
	request.AbsPath(q.Path).Param("fieldSelector", q.FieldSelector)
	if q.LabelSelector != "" {
		request.Param("labelSelector", q.LabelSelector)
	}
	return request
}

// Each lists objects a page at a time, and decodes only the fields that T has. A large guest thus
// takes little more memory than a small one.
func Each[T any](ctx context.Context, client *Client, query Query, visit func(T)) error {
	for next := ""; ; {
		request := query.selectIn(client.REST.Get()).Param("limit", strconv.Itoa(query.PageSize)).Param("continue", next)
		if query.MetadataOnly {
			request.SetHeader("Accept", "application/json;as=PartialObjectMetadataList;g=meta.k8s.io;v=v1")
		}
		body, err := request.DoRaw(ctx)
		if err != nil {
			return err
		}
		var page struct {
			Metadata metav1.ListMeta
			Items    []T
		}
		if err := json.Unmarshal(body, &page); err != nil {
			return err
		}
		for _, item := range page.Items {
			visit(item)
		}
		if next = page.Metadata.Continue; next == "" {
			return nil
		}
	}
}
