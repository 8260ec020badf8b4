package deedlog_test

import (
	"bytes"
	"errors"
	"os"
	"runtime"
	"strings"
	"sync"
	"testing"

	"deedlog"
)

func TestMain(m *testing.M) {
	home, _ := os.MkdirTemp("", "deedlog-")
	defer os.RemoveAll(home)
	os.Setenv("HOME", home)
	os.Setenv("XDG_CACHE_HOME", home)
	m.Run()
}

func example(t *testing.T, name string) *strings.Reader {
	return strings.NewReader(fixture(t, "examples/"+name+".jsonl"))
}

func TestAReportIsTyped(t *testing.T) {
	report, err := deedlog.Verify(example(t, "claude-code"), deedlog.Options{Lines: true})
	if err != nil || report.ExitCode != 1 || report.Counts.Actions != 6 {
		t.Fatalf("got %+v, %v", report, err)
	}
	if report.Deeds.Commits[0].Hash != "4be91c7" || report.Concerns[0].Kind != "failure-open" || report.Statements[0].Line != 17 ||
		!strings.Contains(report.JSON, `"sequence": "`+report.Roots.Sequence.String()) {
		t.Errorf("got %+v", report)
	}
}

func TestOptionsReachTheEngine(t *testing.T) {
	if report, err := deedlog.Verify(example(t, "claude-code"), deedlog.Options{Warn: []string{"tests-failed"}}); err != nil || report.ExitCode != 0 {
		t.Errorf("with a warning, got %+v, %v", report, err)
	}
	report, err := deedlog.Verify(example(t, "clean"), deedlog.Options{Facts: example(t, "facts"), ExpectRoot: new(deedlog.Hash)})
	if err != nil || report.Counts.Grounded == 0 || report.ExitCode != 1 {
		t.Errorf("with facts and another root, got %+v, %v", report, err)
	}
	if page, err := deedlog.Render(example(t, "claude-code"), "html", deedlog.Options{}); !bytes.Contains(page, []byte("</html>")) {
		t.Errorf("as a page, got %.80s, %v", page, err)
	}
}

func TestSideFilesAreRead(t *testing.T) {
	const log = "logs/claude-code/transcript"
	file, _ := os.Open("../../fixtures/" + log + ".jsonl")
	defer file.Close()
	found, err := deedlog.Adapt(file, deedlog.Options{})
	given, _ := deedlog.Adapt(strings.NewReader(fixture(t, log+".jsonl")), deedlog.Options{Side: os.DirFS("../../fixtures/" + log)})
	bare, _ := deedlog.Adapt(strings.NewReader(fixture(t, log+".jsonl")), deedlog.Options{})
	if err != nil || !bytes.Equal(found, given) || bytes.Equal(found, bare) {
		t.Errorf("got %d, %d and %d bytes, %v", len(found), len(given), len(bare), err)
	}
}

func TestALedgerIsHeldToItsPins(t *testing.T) {
	entries := uint64(6)
	for status, options := range map[string]deedlog.LedgerOptions{
		"truncated": {ExpectEntries: &entries},
		"mismatch":  {SinceHead: new(deedlog.Hash)},
		"untrusted": {Checkpoint: &deedlog.Checkpoint{}},
	} {
		verdict, err := deedlog.VerifyLedger(strings.NewReader(fixture(t, "ledger/release.vrec")), options)
		if err != nil || verdict.Status != status {
			t.Errorf("for %s, got %+v, %v", status, verdict, err)
		}
	}
}

type spaces struct{}

func (spaces) Read(p []byte) (int, error) { return copy(p, bytes.Repeat([]byte{' '}, len(p))), nil }

func TestInputPastALimitIsAnOrdinaryError(t *testing.T) {
	var refusal *deedlog.Error
	if _, err := deedlog.Verify(spaces{}, deedlog.Options{MaxMemory: 48 << 20}); !errors.As(err, &refusal) || refusal.Code != "out-of-memory" {
		t.Errorf("for endless input, got %v", err)
	}
	deep := `{"action":"a","args":{},"result":` + strings.Repeat("[", 100000)
	if report, err := deedlog.Verify(strings.NewReader(deep), deedlog.Options{}); report.ExitCode != 2 || !errors.As(err, &refusal) || refusal.Code != "depth" {
		t.Errorf("for deep input, got %v", err)
	}
}

func TestGoroutinesGetTheirOwnAnswersAndMemoryStaysFlat(t *testing.T) {
	round := func() (held uint64) {
		var group sync.WaitGroup
		for actions := 1; actions <= 16; actions++ {
			group.Go(func() {
				log := strings.Repeat(`{"action":"a","ts":"2026-01-05T09:00:00Z","args":{},"result":1}`+"\n", actions)
				if report, err := deedlog.Verify(strings.NewReader(log), deedlog.Options{}); err != nil || report.Counts.Actions != actions {
					t.Errorf("for %d actions, got %+v, %v", actions, report.Counts, err)
				}
			})
		}
		group.Wait()
		runtime.GC()
		var memory runtime.MemStats
		runtime.ReadMemStats(&memory)
		return memory.HeapAlloc
	}
	// An instance that stayed would keep megabytes.
	if first, _, third := round(), round(), round(); third > first+8<<20 {
		t.Errorf("the heap grew from %d to %d bytes", first, third)
	}
}

// The embedded benchmark runs this.
func BenchmarkManyCalls(b *testing.B) {
	for b.Loop() {
		log, _ := os.Open("../../fixtures/examples/clean.jsonl")
		if report, err := deedlog.Verify(log, deedlog.Options{NoFacts: true}); err != nil || report.ExitCode != 0 {
			b.Fatalf("got %+v, %v", report, err)
		}
		log.Close()
	}
	// The peak depends on when the collector ran. What outlives it would show a leak.
	runtime.GC()
	var memory runtime.MemStats
	runtime.ReadMemStats(&memory)
	b.ReportMetric(float64(memory.HeapAlloc)/(1<<20), "MiB")
}
