// Command webhook is an admission webhook for the tests to run in a guest. It refuses
// every object, and names the pod that it runs in.
package main

import (
	"encoding/json"
	"log"
	"net/http"
	"os"
	"time"
)

type review struct {
	APIVersion string `json:"apiVersion"`
	Kind       string `json:"kind"`
	Request    *struct {
		UID string `json:"uid"`
	} `json:"request,omitempty"`
	Response struct {
		UID     string `json:"uid"`
		Allowed bool   `json:"allowed"`
		Status  struct {
			Message string `json:"message"`
		} `json:"status"`
	} `json:"response"`
}

func refuse(w http.ResponseWriter, r *http.Request) {
	var answer review
	if err := json.NewDecoder(r.Body).Decode(&answer); err != nil || answer.Request == nil {
		http.Error(w, "not an AdmissionReview", http.StatusBadRequest)
		return
	}
	answer.Response.UID, answer.Request = answer.Request.UID, nil
	answer.Response.Status.Message = "refused by " + os.Getenv("HOSTNAME")
	if err := json.NewEncoder(w).Encode(answer); err != nil {
		log.Print(err)
	}
}

func main() {
	server := &http.Server{Addr: ":8443", Handler: http.HandlerFunc(refuse), ReadTimeout: 30 * time.Second}
	log.Fatal(server.ListenAndServeTLS("/tls/tls.crt", "/tls/tls.key"))
}
