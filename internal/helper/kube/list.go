package kube

import (
	"context"
	"encoding/json"
	"strconv"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// A Query selects the objects to list. A PageSize of 0 reads them in one request.
type Query struct {
	Path, FieldSelector, LabelSelector string
	PageSize                           int
	MetadataOnly                       bool
}

// Each lists objects a page at a time, and decodes only the fields that T has. A large guest thus
// takes little more memory than a small one.
func Each[T any](ctx context.Context, client *Client, query Query, visit func(T)) error {
	for next := ""; ; {
		request := client.REST.Get().AbsPath(query.Path).
			Param("fieldSelector", query.FieldSelector).Param("limit", strconv.Itoa(query.PageSize)).Param("continue", next)
		if query.LabelSelector != "" {
			request.Param("labelSelector", query.LabelSelector)
		}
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
