package scenario

import (
	"encoding/asn1"
	"encoding/pem"
	"fmt"
	"math/big"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/function-managed-cluster/function-managed-cluster/test/scenario/simhost"
)

// times joins n copies of a text with commas. In each, # stands for its number.
func times(n int, text string) string {
	copies := make([]string, n)
	for i := range copies {
		copies[i] = strings.ReplaceAll(text, "#", strconv.Itoa(i))
	}
	return strings.Join(copies, ",")
}

func nested(n int, open, inner, end string) string {
	return strings.Repeat(open, n) + inner + strings.Repeat(end, n)
}

// randomText is text that compresses badly, and is slow to compress if the alphabet is short.
func randomText(n int, alphabet string) string {
	random, text := rand.New(rand.NewPCG(1, 1)), make([]byte, n)
	for i := range text {
		text[i] = alphabet[random.IntN(len(alphabet))]
	}
	return string(text)
}

// withRules is an issuer with n variations of an expression, on a version for which each is compiled twice.
func withRules(n int, expression string) string {
	return `{version: 1.33.3, authentication: {jwt: [{issuer: {url: "https://a.example.com", audiences: [a]}, claimMappings: {username: {claim: sub, prefix: ""}},
  claimValidationRules: [` + times(n, `{expression: `+strconv.Quote(expression)+`}`) + `]}]}}`
}

// A costlyCase is the worst input for one parser or checker, either past a limit or just within it.
type costlyCase struct {
	spec, input string

	// manifests are the contents of the Secrets of manifestsFrom, and key is the private key of the user's CA.
	manifests []string
	key       string

	// says is a part of the refusal or of a condition. Without it, the spec must be accepted.
	says string
}

func costlyExpressions() map[string]costlyCase {
	const rule = "claimValidationRules["
	return map[string]costlyCase{
		"types that double":            {spec: withRules(1, "[1]"+strings.Repeat(".map(x,{x:x})", 24)+".size() > #"), says: rule},
		"types that double, 4 times":   {spec: withRules(300, "[1]"+strings.Repeat(".map(x,{x:x})", 4)+".size() > #"), says: rule},
		"types that grow fourfold":     {spec: withRules(20, "[1]"+strings.Repeat(".map(x,{{x:x}:{x:x}})", 12)+".size() > #"), says: rule},
		"types that double by index":   {spec: withRules(1, doublingIndexes(24)), says: rule},
		"deep lists":                   {spec: withRules(100, nested(240, "[", "#", "]")+".size() > 0"), says: rule},
		"deep lists, 30 levels":        {spec: withRules(600, nested(30, "[", "#", "]")+".size() > 0"), says: rule},
		"lists that deepen":            {spec: withRules(30, "[#]"+strings.Repeat(".map(x,[[[[[[[[x]]]]]]]])", 60)+".size() > 0"), says: rule},
		"optionals that deepen":        {spec: withRules(30, nested(140, "optional.of(", "#", ")")+".hasValue()"), says: rule},
		"many type variables":          {spec: withRules(15, "["+times(550, "[]==[]")+"].size() > #"), says: rule},
		"many overloads":               {spec: withRules(15, "["+times(220, "claims.a+claims.b")+"].size() > #"), says: rule},
		"many comparisons":             {spec: withRules(15, "["+times(800, "1==1")+"].size() > #"), says: rule},
		"one long expression":          {spec: withRules(1, "["+times(9000, "[]==[]")+"].size() > 0"), says: rule},
		"many short expressions":       {spec: withRules(2200, "#>0"), says: rule},
		"deep parentheses":             {spec: withRules(120, nested(240, "(", "#>0", ")")), says: rule},
		"syntax errors":                {spec: withRules(30, "#"+strings.Repeat("a?(b[{", 300)), says: rule},
		"ambiguous syntax":             {spec: withRules(15, "#>"+strings.Repeat("-", 1000)+strings.Repeat("a.", 1400)+"a"), says: rule},
		"patterns that repeat":         {spec: withRules(20, "claims.a#.matches(r'"+strings.Repeat(`.{1000}`, 400)+"')"), says: rule},
		"patterns of large classes":    {spec: withRules(900, `claims.a#.matches(r'^\pL{990}$')`), says: rule},
		"patterns that ignore case":    {spec: withRules(20, "claims.a#.matches(string(r'(?i)"+strings.Repeat(`[B-\x{1E942}]`, 200)+"'))"), says: rule},
		"patterns of many classes":     {spec: withRules(15, "claims.a#.matches(r'(?i)["+strings.Repeat(`\pL`, 1000)+"]')"), says: rule},
		"a format of a huge precision": {spec: withRules(1, "'%.999999999f'.format([1.0]) == ''")},
	}
}

// doublingIndexes has the checker infer a map of each variable's type for the next variable.
func doublingIndexes(n int) string {
	var loops, tests string
	for i := range n {
		loops, tests = loops+fmt.Sprintf("[].all(v%d,", i), tests+fmt.Sprintf("v%d[[v%d]] == v%[2]d && ", i+1, i)
	}
	return loops + fmt.Sprintf("[].all(v%d,", n) + tests + "true" + strings.Repeat(")", n+1)
}

func costlySpecs() map[string]costlyCase {
	long := strings.Repeat("k", 100<<10)
	env := func(n int) string { return `env: [` + times(n, `{name: A#}`) + `]` }
	const enforcedFlags = `enforced: {labels: {a: b}, audit: {}, datastore: {backup: {claimName: snapshots}}, controlPlane: {args: [--debug], resources: {limits: {cpu: 1}}}}`
	return map[string]costlyCase{
		"placeholders in values": {spec: webWith(`values: {a: "` + strings.Repeat(`{apiServerHost}`, 33_000) + `"}`)},
		"many values":            {spec: webWith(`values: {` + times(18_000, `a#: "{name}"`) + `}`)},
		"empty charts":           {spec: `charts: [` + times(19_000, `{}`) + `]`, says: "spec.charts"},
		"empty pools":            {spec: `agents: [` + times(330_000, `{}`) + `]`, says: "spec"},
		"empty issuers":          {spec: `authentication: {jwt: [` + times(19_000, `{}`) + `]}`, says: "spec.authentication"},
		"empty audit rules":      {spec: `audit: {policy: {rules: [` + times(19_000, `{}`) + `]}}`, says: "spec.audit.policy"},
		"invalid audit rules":    {spec: `audit: {policy: {rules: [{level: None, resources: [` + times(9000, `{group: "!"}`) + `]}]}}`, says: "spec.audit.policy"},
		"unknown fields":         {spec: `controlPlane: {podTemplate: {spec: {` + times(6000, `aaaaaaaaaaaa#: 1`) + `}}}`, says: "spec.controlPlane.podTemplate"},
		"many unknown fields":    {spec: `agents: [` + times(12, `{name: a, podTemplate: {spec: {`+times(1600, strings.Repeat("a", 25)+`#: 1`)+`}}}`) + `]`, says: "spec.agents"},
		"a long key":             {spec: `addons: {cortex: {config: {? ` + long + `: [` + times(15_000, `"://a:b@"`) + `]}}}`, says: "spec.addons.cortex"},
		"a long key over flags":  {spec: `controlPlane: {config: {? ` + long + `: {` + times(15_000, `a#: {}`) + `}}}`, input: enforcedFlags, says: "spec.controlPlane.config"},
		"a deep config":          {spec: `controlPlane: {config: {spec: ` + nested(60, `{a: `, `"`+strings.Repeat(`a\n`, 500_000)+`"`, `}`) + `}}`, says: "spec.controlPlane.config"},
		"a deep config within":   {spec: `controlPlane: {config: {spec: ` + nested(20, `{a: `, `[`+times(18_000, `0`)+`]`, `}`) + `}}`},
		"Cortex's deep config":   {spec: `addons: {cortex: {config: ` + nested(60, `{a: `, `"`+strings.Repeat(`a\n`, 500_000)+`"`, `}`) + `}}`, says: "spec.addons.cortex.config"},
		"Aperture's config":      {spec: `addons: {aperture: {config: ` + nested(60, `{a: `, `"`+strings.Repeat(`a\n`, 500_000)+`"`, `}`) + `}}`, says: "spec.addons.aperture.config"},
		"a huge quantity":        {spec: `controlPlane: {resources: {requests: {cpu: "1e999999999"}}}`, input: enforcedFlags, says: "spec.controlPlane.resources"},

		"long flags":             {spec: `{distribution: k3s, controlPlane: {args: [` + times(100, `"--kubelet-arg a`+strings.Repeat(" a", 5000)+`"`) + `]}}`, input: enforcedFlags, says: "spec.controlPlane.args"},
		"long flags in pools":    {spec: `{distribution: kubernetes, agents: [` + times(100, `{name: a#, args: ["--`+strings.Repeat("a", 10_000)+` a"]}`) + `]}`, says: "spec"},
		"many flags":             {spec: `{distribution: kubernetes, controlPlane: {args: [` + times(19_000, `--a#`) + `]}}`, input: enforcedFlags, says: "spec.controlPlane.args"},
		"many flags in a config": {spec: `{distribution: k3s, controlPlane: {config: {kube-apiserver-arg: [` + times(12_000, `a#=1`) + `]}}}`, input: enforcedFlags, says: "has no flag"},
		"many feature gates":     {spec: `{distribution: k3s, controlPlane: {config: {kube-apiserver-arg: [` + times(3_500, `feature-gates=WatchList=true`) + `]}}}`, input: enforcedFlags},
		"many names":             {spec: `endpoint: {sans: ["` + strings.Repeat("!,", 500_000) + `"]}`, says: "spec.endpoint.sans"},
		"many ranges":            {spec: `network: {podCIDR: "` + times(90_000, `10.0.0.0/8`) + `"}`, says: "spec.network.podCIDR"},
		"a long image":           {spec: `controlPlane: {image: ` + strings.Repeat("a.", 500_000) + `a/a}`, says: "spec.controlPlane.image"},
		"a long version":         {spec: `version: 1.34.3-` + strings.Repeat("1", 1_000_000), input: `policy: {versions: ">=1.33"}`, says: "spec.version"},
		"a long schedule":        {spec: `datastore: {backup: {claimName: a, schedule: "` + times(200_000, `0-59`) + ` * * * * *"}}`, says: "spec.datastore.backup.schedule"},
		"a long data source":     {spec: `datastore: {kine: {dataSource: "postgres://a/b?` + strings.Repeat("a=b&", 250_000) + `"}}`, says: "spec.datastore.kine.dataSource"},
		"a long bucket URL":      {spec: `datastore: {backup: {unencrypted: true, bucket: {url: "s3://a?` + strings.Repeat("a=b&", 250_000) + `"}}}`, says: "spec.datastore.backup.bucket.url"},
		"many recipients":        {spec: `datastore: {backup: {claimName: snapshots, encryptTo: [` + times(16, `"`+strings.Repeat(tenantsRecipient+`\n`, 1000)+`"`) + `]}}`, says: "spec.datastore.backup.encryptTo"},

		"long lists in 100 pools": {spec: `agents: [` + times(100, `{name: a#, podTemplate: {spec: {containers: [{name: main, `+env(250)+`}]}}}`) + `]`, says: "spec"},
		"lists in 100 pools":      {spec: `agents: [` + times(100, `{name: a#, podTemplate: {spec: {containers: [{name: main, `+env(90)+`}]}}}`) + `]`},
		"long lists in 38 pools":  {spec: `agents: [` + times(38, `{name: a#, podTemplate: {spec: {containers: [{name: main, `+env(250)+`}]}}}`) + `]`},
		"a container, often": {
			spec: `controlPlane: {podTemplate: {spec: {containers: [` + times(200, `{name: main, env: [`+strings.ReplaceAll(times(25, `{name: A#_@}`), "@", "#")+`]}`) + `]}}}`,
			says: "spec.controlPlane.podTemplate",
		},
		"containers for all of Cortex": {spec: `addons: {cortex: {mode: Microservices, storage: {s3: {bucket: metrics, region: a}}, podTemplate: {spec: {containers: [` +
			times(28, `{name: a#, image: a, `+env(250)+`}`) + `]}}}}`, says: "spec.addons.cortex.podTemplate"},
		"many labels on many claims": {spec: `{labels: {` + times(3000, `a#: ""`) + `}, annotations: {` + times(3000, `a#: ""`) + `}, agents: [` + times(100, `{name: a#, replicas: 10, storage: {}}`) + `]}`, says: "spec.labels"},
		"labels on many claims": {
			spec: `{labels: {` + times(64, `a#: ""`) + `}, annotations: {` + times(64, `a#: `+strings.Repeat("a", 240)) + `}, agents: [` + times(100, `{name: a#, replicas: 10, storage: {}}`) + `]}`,
			says: "spec.agents",
		},
		"fewer labels on many claims": {spec: `{labels: {` + times(19, `a#: ""`) + `}, agents: [` + times(100, `{name: a#, replicas: 10, storage: {}}`) + `]}`, says: "spec.agents"},
		"the most claims":             {spec: `agents: [` + times(10, `{name: a#, replicas: 100, storage: {}}`) + `]`},
		"some labels on many claims":  {spec: `{labels: {` + times(7, `a#: ""`) + `}, agents: [` + times(100, `{name: a#, replicas: 5, storage: {}}`) + `]}`},
		"more labels on fewer claims": {spec: `{labels: {` + times(19, `a#: ""`) + `}, agents: [` + times(100, `{name: a#, replicas: 2, storage: {}}`) + `]}`},
		"a container, less often": {spec: `addons: {cortex: {mode: Microservices, storage: {s3: {bucket: metrics, region: a}}, podTemplate: {spec: {containers: [` +
			times(100, `{name: main, env: [`+strings.ReplaceAll(times(9, `{name: A#_@}`), "@", "#")+`]}`) + `]}}}}`, says: "spec.addons.cortex.podTemplate"},
		"long lists for all of Cortex": {spec: `addons: {cortex: {mode: Microservices, storage: {s3: {bucket: metrics, region: a}}, podTemplate: {spec: {containers: [` +
			times(4, `{name: a#, image: a, `+env(249)+`}`) + `]}}}}`},
		"inline manifests of many maps": {spec: `manifests: [{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, a: [` + times(1150, nested(50, `{a: `, `0`, `}`)) + `]}]`, input: `images: {registry: a.example.com}`},
		"everything at once": {
			spec: strings.TrimSuffix(withRules(300, nested(30, "[", "#", "]")+".size() > 0"), "}") + `, manifests: [{apiVersion: v1, kind: ConfigMapList, items: [` + times(19_900, `{metadata: {name: a#}}`) +
				`]}], agents: [` + times(34, `{name: a#, podTemplate: {spec: {containers: [{name: main, `+env(250)+`}]}}}`) + `]}`,
			manifests: []string{"a: [" + times(120_000, "0") + "]"}, says: "spec.agents",
		},

		"inline manifests of many values": {spec: `manifests: [{apiVersion: v1, kind: A, metadata: {name: a}, a: [` + times(100_000, `{a: {}}`) + `]}]`, input: `images: {registry: a.example.com}`, says: "spec"},
		"inline manifests in one List":    {spec: `manifests: [{apiVersion: v1, kind: ConfigMapList, items: [` + times(19_900, `{metadata: {name: a#}}`) + `]}]`, input: enforcedFlags},
	}
}

func costlySecrets() map[string]costlyCase {
	const head, source = "apiVersion: v1\nkind: A\nmetadata: {name: a@}\n", "spec.manifestsFrom"
	secrets := func(n int, content string) (all []string) {
		for i := range n {
			all = append(all, strings.ReplaceAll(content, "@", strconv.Itoa(i)))
		}
		return all
	}
	// A CustomResourceDefinition has about this much text for each value.
	definition := head + "properties:\n" + strings.ReplaceAll(times(2500, "  field#:\n    type: string\n    description: |-\n"+
		strings.Repeat("      The name of the object, in this namespace, that holds the key.\n", 3)), "\n,", "\n")
	return map[string]costlyCase{
		"aliases of aliases":   {manifests: secrets(1, head+"a: &a [0,0,0,0,0,0,0,0,0]\nb: &b ["+times(400, "*a")+"]\nc: &c ["+times(400, "*b")+"]\n"), says: source},
		"aliases within room":  {manifests: secrets(8, head+"a: &a ["+times(1000, "{}")+"]\nb: ["+times(80, "*a")+"]\n"), says: source},
		"merge keys":           {manifests: secrets(8, head+"a: &a {"+times(1000, "k#: 0")+"}\nb: {<<: ["+times(30, "*a")+"]}\n"), says: source},
		"deep flow":            {manifests: secrets(8, head+"a: ["+times(27, nested(9000, "[", "", "]"))+"]"), says: source},
		"deep blocks":          {manifests: secrets(8, head+"a:\n"+strings.Repeat(strings.Repeat("- ", 9000)+"0\n", 27)), says: source},
		"short values":         {manifests: secrets(8, head+"a: ["+times(500_000, "0")+"]"), says: source},
		"keys with no values":  {manifests: secrets(8, head+"a: {"+times(500_000, "a")+"}"), says: source},
		"short values in JSON": {manifests: secrets(8, `{"apiVersion":"v1","kind":"A","metadata":{"name":"a@"},"a":[`+times(125_000, `{"":{}}`)+"]}"), says: source},
		"values like dates":    {manifests: secrets(8, head+"a: ["+times(60_000, "2001-1-1t1")+"]"), says: source},
		"empty documents":      {manifests: secrets(2, strings.Repeat("~\n---\n", 170_000)), says: source},
		"empty JSON values":    {manifests: secrets(2, strings.Repeat("{}", 500_000)), says: source},
		"separators":           {manifests: secrets(32, strings.Repeat("---\n", 260_000)), says: source},
		"comments":             {manifests: secrets(7, head+strings.Repeat("#\n", 500_000)), says: source},
		"a late mistake":       {manifests: secrets(1, "a: b: c\n"+strings.Repeat("-\n", 500_000)), says: source},
		"slow to compress":     {manifests: secrets(8, head+"a: "+randomText(1_000_000, "ab")), says: source},
		"text that is escaped": {manifests: secrets(8, head+"a: "+strings.Repeat("<", 1_000_000)), says: source},
		"real definitions":     {manifests: secrets(7, definition)},
		"a huge RSA key":       {key: rsaKeyOfBits(1 << 20), says: "ca.key"},
		"many PEM headers":     {key: strings.Repeat("-----BEGIN A-----\n", 50_000) + "-----END A-----\n", says: "ca.key"},
	}
}

// rsaKeyOfBits has the form of a key. Its factors are not prime, which takes a parser long to find out.
func rsaKeyOfBits(bits uint) string {
	one := big.NewInt(1)
	p := new(big.Int).Sub(new(big.Int).Lsh(one, bits/2), one)
	q := new(big.Int).Sub(p, big.NewInt(2))
	der, _ := asn1.Marshal(struct {
		Version       int
		N, E, D, P, Q *big.Int
	}{0, new(big.Int).Mul(p, q), big.NewInt(65537), p, p, q})
	return string(pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: der}))
}

// A call fails this test if it exceeds memoryBudget or timeCap. How its time compares with timeBudget
// depends on the machine, so that is only logged, for `make bench` to show. The cases run one at a
// time, because a second process on the same physical core adds to the first one's processor time.
func TestNoSpecCostsACallMoreThanItsBudget(t *testing.T) {
	var slowest time.Duration
	defer func() {
		t.Logf("The slowest call took %s of processor time. Within the budget of %s: %t", slowest, timeBudget, slowest <= timeBudget)
	}()
	for _, cases := range []func() map[string]costlyCase{costlyExpressions, costlySpecs, costlySecrets} {
		for name, tc := range cases() {
			t.Run(name, func(t *testing.T) {
				s := tc.scenario(t)
				measured := &measuredFunction{now: s.host.Now}
				s.host.Function = measured
				said := s.reconcile(simhost.Faults{}).Fatal
				if said == "" && tc.says == "" {
					s.host.Tick()
					said = s.step().Fatal // This call observes what the first reconcile composed.
				}
				t.Logf("%s, %d MiB", measured.highest.time, measured.highest.memory>>20)
				if slowest = max(slowest, measured.highest.time); measured.highest.memory > memoryBudget {
					t.Errorf("a call is over the budget of %d MiB", memoryBudget>>20)
				}
				if said += fmt.Sprint(s.Conditions); tc.says == "" {
					wantNotIn(t, "the outcome", said, "spec is invalid", "spec.manifestsFrom")
				} else {
					wantIn(t, "the outcome", said, tc.says)
				}
			})
		}
	}
}

func (tc costlyCase) scenario(t *testing.T) *scenario {
	t.Helper()
	s := newScenario(t, tc.spec).input(tc.input)
	for i, content := range tc.manifests {
		s.host.Put(simhost.Secret(fmt.Sprint("manifests-", i), map[string]string{"a": content}))
	}
	if len(tc.manifests) > 0 {
		s.edit(`manifestsFrom: [` + times(len(tc.manifests), `{secretName: manifests-#}`) + `]`)
	}
	if tc.key != "" {
		data := runningScenario(t).get(keysKey).Data()
		data["ca.key"] = tc.key
		s.edit(withOwnKeys).host.Put(simhost.Secret("my-keys", data))
	}
	return s
}
