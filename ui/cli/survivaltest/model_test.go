//go:build unix

package survivaltest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"

	"github.com/tidwall/gjson"

	"askback/flows/model"
)

const withModel = "--model=openai:fake"

// fakeModel gives the dullest valid answer to any request, and keeps them all.
type fakeModel struct {
	lock     sync.Mutex
	requests strings.Builder
}

// serveModel starts the model that withModel names.
func (w *world) serveModel() *fakeModel {
	fake := &fakeModel{}
	server := httptest.NewServer(fake)
	w.Cleanup(server.Close)
	w.env = append(w.env, "OPENAI_BASE_URL="+server.URL)
	return fake
}

func (m *fakeModel) ServeHTTP(response http.ResponseWriter, request *http.Request) {
	body, _ := io.ReadAll(request.Body) // its sender may have been killed
	m.lock.Lock()
	defer m.lock.Unlock()
	m.requests.Write(body)

	answer := `{"kind":"correction"}`
	switch wanted := gjson.GetBytes(body, "response_format.json_schema.schema.properties"); {
	case wanted.Get("probes").Exists():
		answer = `{"probes":[],"set_aside":0}`
	case wanted.Get("shape").Exists():
		answer = `{"shape":"accept","p":0.8}`
	case strings.Contains(string(body), unanswerable):
		answer = "I cannot say."
	}
	fmt.Fprintf(response, `{"choices":[{"finish_reason":"stop","message":{"content":%s}}]}`, model.Quote(answer))
}

// unanswerable in an exchange gets an invalid answer.
const unanswerable = "colourless green ideas"

func (m *fakeModel) received() string {
	m.lock.Lock()
	defer m.lock.Unlock()
	return m.requests.String()
}
