package report_test

import (
	"cmp"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/chromedp"

	"github.com/tightspec/tightspec/decide"
	"github.com/tightspec/tightspec/driver"
	"github.com/tightspec/tightspec/report"
	"github.com/tightspec/tightspec/smt"
	"github.com/tightspec/tightspec/sys/tools/toolstest"
)

const markedSpec = `function = "f (n : Nat) : Nat"
requirement = "<script>document.title = 'ran'</script>"
[ensures]
"<img src=x>" = "n < 0 → result = 1"
low = "n < 50 → result = n"
`

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// TestPageInChromium reads the page with scripts off. It leaves screenshots for `go test -artifacts` to keep.
func TestPageInChromium(t *testing.T) {
	dir := t.TempDir()
	spec, page := filepath.Join(dir, "marked.toml"), filepath.Join(dir, "report.html")
	must(t, os.WriteFile(spec, []byte(markedSpec), 0o600))
	rep, d := report.New(), driver.Driver{Jobs: 1}
	input := d.Load(t.Context(), rep, []string{spec, "../specs/refund_guarantees.toml"}, driver.LeanOptions{})
	solver, err := smt.Open(t.Context(), toolstest.Z3(t))
	must(t, err)
	d.Check(t.Context(), rep, input, driver.CheckOptions{Decide: decide.Options{Solver: solver}, Only: []string{"satisfiable", "reachable", "determined"}})
	rep.Quote()
	must(t, os.WriteFile(page, []byte(written(t, rep, "html")), 0o600))

	chromium, err := exec.LookPath(cmp.Or(os.Getenv("CHROMIUM"), "chromium"))
	toolstest.Optional(t, "Chromium", err)
	ctx, stop := chromedp.NewExecAllocator(t.Context(), append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(chromium),
		chromedp.WSURLReadTimeout(3*time.Minute), chromedp.Flag("disable-gpu", true), chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true))...)
	defer stop()
	ctx, closeTab := chromedp.NewContext(ctx)
	defer closeTab()
	_, err = chromedp.Call(ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	must(t, err)
	must(t, chromedp.Do(ctx, chromedp.Navigate((&url.URL{Scheme: "file", Path: page}).String())))
	expect := func(expression, want string) {
		t.Helper()
		got, err := chromedp.Run(ctx, chromedp.Evaluate[string]("String("+expression+")"))
		if must(t, err); got != want {
			t.Errorf("%s: got %s, want %s", expression, got, want)
		}
	}

	expect(`document.querySelectorAll("script, img, link, [src], [href]:not(nav a)").length`, "0")
	expect(`[...document.querySelectorAll("nav a")].map(a => document.querySelector(a.getAttribute("href")).tagName)`, "ARTICLE,ARTICLE")
	for _, text := range []string{"reachable <img src=x>", "<script>document.title = 'ran'</script>", `low = "n < 50`} {
		expect("document.body.innerText.includes(`"+text+"`)", "true")
	}
	expect(`[...document.querySelectorAll("svg path.open")].filter(p => p.getBBox().width > 0).length`, "2")

	for _, view := range []struct {
		width         int64
		scheme, paper string
	}{{1100, "light", "rgb(255, 255, 255)"}, {360, "dark", "rgb(22, 25, 30)"}} {
		must(t, chromedp.Do(ctx, chromedp.EmulateViewport(view.width, 800)))
		_, err := chromedp.Call(ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{
			Features: []*emulation.MediaFeature{{Name: "prefers-color-scheme", Value: view.scheme}}})
		must(t, err)
		expect("getComputedStyle(document.body).backgroundColor", view.paper)
		expect("document.documentElement.scrollWidth <= innerWidth", "true")
		shot, err := chromedp.Run(ctx, chromedp.FullScreenshot(100))
		must(t, err)
		must(t, os.WriteFile(filepath.Join(t.ArtifactDir(), view.scheme+".png"), shot, 0o600))
	}

	const shown = `[...document.querySelectorAll("article")].filter(a => a.checkVisibility()).length`
	expect(shown, "3")
	for _, click := range []struct{ label, left string }{{"determined", "1"}, {"refuted", "0"}} {
		expect(`[...document.querySelectorAll("label")].find(l => l.textContent.trim().startsWith("`+click.label+`")).click()`, "undefined")
		expect(shown, click.left)
	}
}
