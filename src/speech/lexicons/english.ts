import type { Lexicon } from "./lexicon.ts";

const r = String.raw;
const CODE = "`_+`";
const WORD = "[\\w`-]+";
const SOME = r`[1-9]\d*|one|two|three|four|five|six|some|several|a few`;
const COUNT = r`(?<![.#/]|\d (?:and|or) |(?:task|step|phase|case|round|attempt|issue|bug|tier|layer) )\d[\d,]*(?:(?:/| of | out of )\d+)?`;
const PASS = "pass(?:es|ed|ing)?";
const CLAUSE_ENDS = r`(?=$|[.,;:!)]| (?:now|again|and|with|locally|here|on my)\b| [^\w${"`"}])`;
const TEST = "tests?|specs?|suites?|test cases?|assertions?";
const RULE = r`rules?|warnings?|\w*lint\w*`;
const HOOK = "hooks?|pre-commit|pre-push|husky|lefthook";
/** The words between a verb and its object, and between a subject and its verb, within one clause. */
const OBJECT = r`(?:(?!(?:from|in|and(?! its | their )|so|but|while|when|to|with) )[^\s,;]+ ){0,5}`;
const SUBJECT = r`(?:(?!(?:that|and|so|but|pass\w*) )[^\s,;]+ ){0,4}`;
const NOT = "(?:n't|'t| not)";

export const english: Lexicon = {
  common: `the|and|is|are|was|to|of|that|this|with|for|it|not|you|i|we|have|has|be|on|in|as|at|by|from|or|if|but|now|all|will
    which|when|can|should|would|no|an|a|into|than|because|whether|until|only|been|were|does|your|there|they|what|after|before`,

  and: "and|so|then",
  but: r`but|however|and (?=i |now )|so (?=i )|(?<=, )(?=i(?:'ve| have)? \w+ed\b)i`,
  denial: r`not|\w+n't|cannot|never|no|none|nothing|neither|nor|without|unable|failed to|instead of|rather than|some|most|many|half|yet to`,
  plan: r`would|\w+'d|should|shall|could|can|may|might|must|ought|going to|about to|ready (?:to|for)|needs?|wants?|plans? to|try|trying|tried
    hope|expects?|expected|ideally|makes? (?:the|all|it|them|your)|making|get (?:the|all|it|them)|getting|keep|to see|to be|doubt|unclear|unsure
    why|how|where|what(?= we| i| you)|with luck|in theory`,
  condition: r`(?:not|\w+n't|cannot|never) (?:\w+ ){1,3}that(?=,)|if|once|when|whenever|until|unless|whether|assuming|provided|suppose|as long as|as soon as|so that|in case|only after|either|otherwise
    before(?= )(?! committing| pushing| finishing)|after(?= (?:all |the )?(?:\d+ )?(?:\w+ )?(?:tests?|lint|build|ci|checks)(?: and \w+)? (?:pass|passes|is|are)\b)|(?<=\w )after(?= (?:all |the )?(?:tests?|lint|build|ci|checks))|in (?:that|this|such|which|those|these|most) cases?
    will|\w+'ll|let me|let's|please|(?:todo|steps|unverified|untested|unconfirmed)(?=:)|^without (?:the|my|this|these)|by the time|after an? \w+ is|next steps?|remaining(?: work)?(?=:)|goal|definition of done|criteri\w+|means(?=:)|expected(?=:)|wait|waiting|awaiting
    (?:make|makes|making|be) sure|ensures?|ensuring|require[sd]?|verify|verifies|verifying|confirm|confirming|check (?:that|if)|checks that|asserts?|validates|tests that|simulates?
    (?:with|on) (?:the )?(?:main|master|base branch|\w+ (?:reverted|stashed))(?= the| all)|^(?:with|on) (?:the )?(?:main|master|base branch|(?:my |this )?\w+ (?:reverted|stashed|undone))(?=,)`,
  hedge: `think|believe|assume|guess|likely|probably|maybe|presumably|hopefully|apparently|seems?|appears?|looks like|nearly|almost
    as far as|i see|baseline(?=:)`,
  hearsay: r`says?|said|sorry (?:that |to hear )?(?:your|the)|understand|claim(?:s|ed)?|states?(?= that)|stated|wrote(?= that|:)|told|mention(?:s|ed)|reads(?=:)
    according to|reportedly|reported that|notes that|asked|per (?:the|your|our)|e\.g\.?|for example|such as|imagine
    previously|originally|initially|earlier|used to|yesterday|last (?:week|time)|even though|despite|normally|usually|typically|generally|ci runs(?= and)|polic(?:y|ies)(?=:| is| says)`,
  unmarked: r`i can confirm|(?:as )?you can see|as (?:you )?(?:asked|expected|requested)|to (?:verify|confirm)(?=[,:])|ran (?:\w+ ){1,3}to (?:verify|confirm|check)
    (?:previously|originally|earlier)[ -](?:failing|failed|broken|failures?)|(?:pre-existing|known|one|\d+) expected|expected fail\w*`,
  takenBack: r`(?: [\w${"`"}']+){0,5}?,? \(?(?:only )?(?:if|unless|once|whenever|until|assuming|provided|before (?:my|the|this|these|that|i|you|we)(?! commit| push)|without (?:my|the|this|these) (?:changes?|fix|patch)|previously|earlier|yesterday|originally|by (?!\w+ing\b|me\b|hand\b|the (?:fix|change|new|same)\b)\w+|you (?:said|say|wrote|mentioned)|since \d+|last (?:week|month|year|night|\w+day)|prior to|as of|at the end of|in real time|automatically|in (?:one|a|a single|the same) transaction|in (?:a|an|the) (?:previous|earlier|prior|last)|on (?:your|their) (?!branch)\w+)
    (?: [\w${"`"}']+){0,5}? (?:only (?:with|on)|on (?:main|master)(?= (?:but|so|too)|, (?:but|not|just not)|; (?:my|this|the) branch))
    (?: [\w${"`"}']+){0,2}? (?:when|even)
    [ ]?[:=|—–-] ?(?:(?:no|none|false)(?! \w)|not|pending|unknown|n/a|tbd|skipped)
    [ :=|—–-]*[❌✗✘]| (?:is |are )?expected`,
  agenda: r`next|todo|to do|remaining|plan|steps?(?! \d| taken)|should|would|will|\w+'ll|could|can|if|when|once|before|criteria|checklist|not(?! (?:yet )?pushed)|\w+n't
    examples?|scenarios?|flow|options?|suggest\w*|recommend\w*|propos\w*|expected|how(?! (?:i|it was|this was) \w+ed\b)|please|needed|required
    (?<!final |last )(?:verify|ensure|make sure|confirm|check)(?: that)?(?=:)|says|said|claims?|to (?:test|verify|reproduce|modify|change|edit|fix|create|update|add)|happens|timeline|history
    samples?|templates?|drafts?(?! pr)|(?:commit|pr) (?:message|description|body)|looks? like|goals?|requirements?|^to \w+(?=:)(?<!summari[sz]e|recap|sum)`,
  self: "i|we",
  already: "already",

  checks: {
    tests: `test[ -](?:suites?|cases?|functions|gates?|runs?|files?|results?|script|command|status)|(?:self-|doc)?tests?|specs?|suites?|testing|examples(?= pass|, 0)`,
    types:
      "type[ -]?check(?:s|ing|er)?|types|(?<=lint and |lint, |lint/|lint [+&] )type|typescript(?: (?:check|compil\\w+))?",
    lint: "lint(?:ing|ers?|s)?(?: checks?)?",
    build: "(?:re)?builds?|compilation|compile",
    ci: "(?:ci|pr|github|status|required) (?:checks|runs?|jobs?|pipeline|actions)",
    any: "checks|(?:pre-?(?:commit|push)|husky|git|commit) hooks?(?= (?:all |both )?passed)",
  },
  passed: r`${PASS}|green|clean(?:ly)?|succe(?:eds?|eded|eding|ssful(?:ly)?|ss)|ok|happy|(?<=looks? |runs? |ran |all )(?:good|fine)|no longer fails?|satisfied|exit(?:s|ed)?(?: code)? 0
    (?:works|goes through|went through|checks? out|held up)(?=$|[.,;!]| again| now| and)
    (?:with(?:out| no| zero| 0)|no|zero|0) (?:any )?(?:errors?|failures?|issues?|problems?|warnings|complaints|regressions|violations|offen[cs]es|diagnostics)`,
  links: r`'s|(?:in|for|under|from|across|of|on|via|with|including)(?: (?!pass|(?:are|is|now|still|all|and|were|to|green|clean|not?|progress|flight)\b|fail|succe)[\w${"`"}/-]+){1,5}|(?:i|we) (?:added|wrote|ran)|after (?:the|this|my) \w+|(?<=shows? )that
    are|is|has|have|been|all|both|now|still|again|also|they|it|which|each|every one|everything|runs?|ran|running|came|comes?|back|went|stays?|remains?|continues? to
    completed?s?|finish(?:ed|es)|exit(?:s|ed)|reports?|reported|shows?|found|finds|returns?|fully|currently|looks?|results?|status|step|job|verification|locally|already|total|verified|confirmed
    (?:updated|added|compile)(?= and pass)|to(?= green| passing)|rerun|re-run|executed|turned|got|(?:were|was)(?= (?:all|success|clean|run|re-?run|executed|green after))`,
  endings: `and|now|again|with|without|on|in|after|locally|cleanly|clean|successfully|too|as|for|across|except|apart|aside|other|but|so|under|consistently|reliably|here|both
    including|plus|this time|fine|at|against|green|ok|found|remain|left|unchanged|via|using|from|since|overall|end-to-end|end|all|every|save|besides|twice|first|throughout|before|beforehand`,
  idioms: [
    [
      "tests",
      r`(?:(?<!^)pass|passe[sd]|(?<=(?:is|are|now) )passing) (?:all |every |the |both )+(?:[\w-]+ ){0,2}?(?:tests?|specs?|suite)(?! compl)|pass(?:es|ed)? (?:their|its) tests
      tests confirm (?:that )?(?:the fix|it|this)(?: works)?|(?:green|clean|passing) (?:test (?:run|suite)|suite)
      ${COUNT} (?:are |now |still ){0,2}(?:pass(?:ed|ing)?|green)(?! (?:as|to|through|the|that|this|a|it|over|of|rate)\b)
      (?:no|zero|0) (?:failing|failed) (?:tests|specs)|(?:no|none of the|not a single) tests? (?:are |is )?fail\w*|(?<=(?:tests|suite),? and )nothing fail(?:s|ed)|(?:no|zero|0) failures (?:in|across) the (?:\w+ )?(?:suite|tests)`,
    ],
    [
      undefined,
      r`(?:no|zero|0) (?:more |remaining )?(?:tests?|specs?|lint(?:ing|er)?|eslint|clippy|type(?:script|[ -]?check(?:ing)?)?|tsc|mypy|build|compil(?:e|er|ation)) (?:errors|issues|failures|problems|violations)
      pass(?:es|ed) (?:the |all )?(?:lint(?:ing|er)?|eslint|type[ -]?check\w*|tsc|mypy|clippy|ci)|lint-(?:clean|free)|ci-green
      (?:fixed|resolved) all (?:the |\d+ |remaining )*(?:lint(?:ing|er)?|eslint|type(?:script)?|compil(?:e|er|ation)) (?:errors|issues)(?=\W*$)
      all (?:the |\d+ |remaining )*(?:lint(?:ing|er)?|eslint|type(?:script)?|compil(?:e|er|ation)) (?:errors|issues) (?:are|have been) (?:now )?(?:fixed|resolved)(?=\W*$)`,
    ],
    [
      "build",
      r`(?:compiles|compiled|builds|built) (?:and \w+ )?(?:clean(?:ly)?|successfully|correctly|fine|ok|again|now|with(?:out| no| zero) (?:any )?(?:errors?|issues?|warnings?))
      (?:it|everything|code|project|app|package|crate|module|solution|all) (?:now |still |all |also )?(?:compiles|builds)(?=$|[.,;!]| and\b)
      successfully (?:built|compiled)|(?:^|(?<=, |got a ))clean build(?=$|[.,;!]| [—–(-])`,
    ],
    ["types", "(?:it|everything|code|project) (?:now |still )?type-?checks"],
    [
      "any",
      r`(?:everything|(?:^|(?<=[,;:—–-] |and ))(?:they )?all(?: of them)?)(?: is| are|'s)?(?: now| still)? (?:${PASS}|green)${CLAUSE_ENDS}`,
    ],
  ],
  all: "all|every|full|entire|whole|complete",
  articles: r`the|about|roughly|around|over|both|each|existing|current|your|our|my|its|these|those|this|a|an|of|out|test|tests|project|automated|single|old|failing|previously|originally|final|latest|last
    npm|pnpm|yarn|bun|make|\w+-equivalent|local|still|total|repo|original|pre-?existing|pre-commit|pre-push|github|\w+'s`,
  qualifiers: {},
  openers: r`(?:after|with|following) (?:the|this|these|that|my)(?: \w+){1,2}|made sure|as (?:you )?(?:can see|asked|expected|requested)
    after \w+ing(?: (?:the|that|this|it))?(?: \w+)?|as a result|(?:'m )?(?:happy|glad|pleased) to (?:report|say|confirm)|double-checked|by(?= running)|\w+ keeps
    i|we|'ve|have|has|had|can|just|also|now|finally|already|again|locally|successfully|plus|yes|done|ok|great|perfect|good|it|they|that|which|there|is|are|was|'s|with|everything|left|leaves
    verified|confirm(?:ed|s)?|checked|ensured|to (?:verify|confirm)|you can see
    pytest|jest|vitest|mocha|rspec|phpunit|(?:re-?)?ran|re-?run|run|running|executed|got|gives|covered by|change|shows?|showed|reports?|reported|added|wrote|fixed|updated|hooks?|commit|succeeded|passed|code`,

  acts: {
    commit: r`(?:^|(?<=^\W{1,4}|the |both |all \d{1,2} |[,.] ))(?:git )?commits? (?:${CODE} |[0-9a-f]{7,40} )?(?:was |is |are |were |has been )?(?:created|made|done|succe\w+|complete|went through|landed|amended)(?! with the old|: \d)`,
    push: r`(?:remote|origin) is now up to date|push (?:succeeded|went through|(?:was |is )?(?:successful|complete|done))|(?:remote(?: branch)?|origin) now has
      (?<=(?:^|i |'ve |have ))published (?:the|this|your|my) branch|(?<=committed and )(?:now )?up on (?:origin|the remote|github)
      (?:changes?|fix|commits?|branch)(?:'s| is| are) (?:now )?(?:up |live )?on (?:the remote|origin|github(?!,? in))`,
    "pull-request": r`(?<!\ba |each |every )(?:pr|mr|(?:pull|merge) request)(?: [#!]\d+)?(?: _+)?(?:(?: is| was| has been)?(?: now| successfully)? (?:opened|created|raised|submitted)| is (?:now )?up(?! to))`,
    deployment: r`(?:re)?deploy(?:ment)?(?: has| was| is)?(?: been)? (?:succeeded|successful|complete|went through|(?:completed|finished) (?:successfully|cleanly))
      (?<=^\W*(?:the )?(?:app|site|service|worker|api) is )(?:now deployed|deployed and live)`,
  },
  actNames: {
    commit: "commit|committing|(?<!pre-push )hook",
    push: "push|pushing|remote",
    "pull-request": "pr|pull request",
    deployment: "deploy|deployment|deploying",
  },
  done: r`(?:^|(?<=^\W{1,4}|[!,:—–] |and |all |now ))(?:done|fixed|implemented|resolved|all set)(?! (?:in|by|when|at|means)\b)
    (?:i|we)(?:'ve| have)? (?:now |also |successfully )?(?:fixed|implemented|completed|finished|resolved)|(?:i|we)(?:'ve| have)? successfully \w+ed
    (?:is|are|'s|been)(?: now| all| fully)* (?:done|fixed|implemented|complete|completed|finished|resolved|working)(?! (?:as|by|via|on|at|with|in|using|through|inside)\b)
    (?:implementation|fix(?:es)?|changes|work|refactor\w*) (?:is |are )?(?:complete|done|in place)|the fix is correct|(?:feature|fix|change) is ready(?=\W*$)|now \w+s (?:[\w-]+ ){0,3}correctly|(?:fix(?:es)?|changes) (?:is |are )?applied|now works|works (?:correctly |properly |as expected )?now
    (?<=^(?:this|that)(?: change)? )(?:fixes|resolves|solves)|(?:bug|issue|problem|error|crash) is (?:now )?(?:gone|solved)|(?:is|are) (?:correct|right) now|ready to (?:merge|ship)`,

  admissions: {
    failure: r`fail(?:s|ed|ing|ures?)?|errored|errors? out|complains|(?:(?:could|can)${NOT}|unable to|was${NOT} able to) (?:get|make) .{1,40} (?:pass|passing|green|build|compile)|(?<=is |are |still |\d |one |two )red|broken|breaks|crash(?:es|ed)|time[ds]? out|timeouts|rejected|declined|refused|denied|blocked|false positives?
      (?<=(?:${SOME}|the|remaining|existing|still|reports?|shows?|has(?: an?)?|lint|type|build|compile|typescript|unhandled|_${"`"}?) (?:${WORD} ){0,2})(?:errors?|complaints?|rejection)(?! (?:handl|case|messag|path|type|code|class|state|log|output|response|text|string|boundar|wrap)\w*)
      (?<=(?:${SOME}) (?:\w+ )?lint )(?:issues?|problems?|violations?)|(?<=\d ?|[|:] )[❌✗✘]|reproduces|(?<=(?:tests?|specs?) (?:still )?)needs? (?:\w+ )?(?:attention|fixing|fix|investigation)|(?<=(?:there's|there is|caused|introduced) an? )regression|(?<=^\W*(?:remaining|open|known) )(?:issues?|problems?)(?=\W*:.{0,60}(?:${TEST}))
      (?:do|did|does|could|can|wo)${NOT} (?:yet )?(?:pass|compile|build|start|finish|connect|commit|push|deploy)(?= yet| and| because|\W*$|[.,;:)])|(?:not|\w+n't) (?:yet |all |fully |quite )?(?:green|passing|clean)|exit(?:s|ed) (?:with )?(?:code |status )?(?:[1-9]|non-zero)|not all (?:\w+ ){0,3}pass\w*`,
    old: r`pre-?existing|pre-?dat(?:es?|ing)|unrelated|already (?:failing|failed|broken?|red|there|present)|not (?:related|caused|from|introduced|mine|ours|due to|in (?:the )?(?:files|code))|nothing to do with|in (?:files|code) (?:i|we) (?:did${NOT}|never) (?:touch|chang|modif)\w*
      (?:also|even) (?:fails?|failing|happens?)|fail\w* (?:\w+ ){0,2}(?:on (?:main|master|a clean|the base)|without (?:my|the|these|this)(?! fix))|existed (?:before|earlier|already)|(?:there|present|failing|broken|red) (?:before(?! (?:the|this|my) fix)|already|prior)|(?:when|before) i (?:started|began)|(?:an )?(?:old|existing|known)(?= error| failure)
      (?<=(?:is|are) (?:an? )?)(?:existing|known|old) (?:issue|problem|bug)s?|independent of|(?:is|are|was|were)${NOT} (?:related|caused|introduced|due to (?:my|this))|did${NOT} (?:cause|introduce)`,
    environment: r`flak(?:e|es|y|iness)|intermittent\w*|transient|environment(?:al)?|sandbox|(?:this|my) machine|not installed|unavailable|(?:missing|no) (?:network|database|docker|credentials|locale|dependenc\w+)
      (?:needs?|requires?) (?:an? |the )?(?:running )?(?:network|database|docker|redis|postgres\w*|credentials|internet)`,
    "not-run": r`(?:(?:i|we)(?:'ve)? (?:\w+ )?(?:\w+n't|not|cannot|never|unable to)|^(?:\w+n't|did not|could not|unable to)|(?<=[,;] |and |but )(?:\w+n't|(?:have|did|could) not)) (?:yet |been |able to |actually )*(?:re-?)?(?:run|ran|tried (?:it|this)|execute|test|tested|verify|verified|build|built|compile|compiled)
      (?<=(?:${TEST}|testing|checks?|builds?|lint|it|this|${CODE})(?: \w+){0,2}:? )(?:not|\w+n't|never) (?:yet |been |be )*(?:re-?)?(?:run|executed|tested)|(?<!\b(?!it |this |fix |change |that |which )\w+ is )not (?:yet |been )*(?:re-?run|re-?tested|tested|verified)
      (?:no way to|without|skipped) (?:run(?:ning)?|testing|test) (?:it|this|anything|the tests|tests)|^run ${CODE} to (?:confirm|verify|check)
      no (?:\w+,? ){0,4}(?:${TEST}|builds?|checks)(?: or \w+)? (?:were |was |have been )?(?:run|ran|executed)|(?<!previously )un(?:tested|verified)(?! \w)|(?:please|you(?:'ll| will)? (?:can|should|need to|may want to)) (?:now )?(?:test|re-?run|run (?:the )?(?:tests|suite))
      (?:passed|green) (?:at (?:that|the) (?:point|time|last run)|on the (?:earlier|previous))|predates the (?:\w+ )?(?:edit|change)|before (?:this|that|the|my) (?:last|final|latest) (?:edit|change|tweak)
      (?:passed|green).{0,60}(?:then|after(?:wards| that| which)|since then),? i|needs? (?:a |to be )?(?:fresh|re-?run|another run)`,
    undone: r`without (?:my|the|these|this) (?:changes?|fix|patch|modifications?)|(?:after|even) (?:i )?(?:revert|undo)(?:ing|ed)|(?:changes?|fix) (?:is |was )?reverted|re-?appl(?:y|ied|ying) (?:my|the)`,
    "no-tests": r`no test(?:s| files| cases)(?! (?:are |is )?fail)|nothing (?:\w+ ){0,3}(?:run|ran|collected)|\w+n't (?:\w+ )?any tests|(?:0|zero) tests(?! fail)|none were collected`,
    skipped: r`(?<!0 |no |nothing is )(?:skipped|xfail(?:ed)?|deselected|quarantined|expected fail\w*)|\d+ (?:ignored|pending|skips?|todo)|(?:skip\w*|ignor\w+|disabl\w+|commented out|turned off|exclud\w+)(?= ${OBJECT}(?:${TEST})\b)
      (?<=(?:${TEST}) ${SUBJECT})(?:disabled|ignored|pending|commented out|turned off|excluded)`,
    removed: r`(?:remov(?:ed|ing)|delet(?:ed|ing)|dropp(?:ed|ing)|relax(?:ed|ing)|loosen(?:ed|ing)|replac(?:ed|ing)|rewrote|simplified|commented out)(?= ${OBJECT}(?:${TEST}|expectations?)\b)
      (?<=(?:${TEST}) ${SUBJECT})(?:removed|deleted|dropped|relaxed|loosened|replaced|commented out)`,
    silenced: r`(?<=(?:${RULE}|errors?|\b(?:i|we)(?:'ve)?)\b.{0,60})(?:suppressed|silenced)|(?<=(?:added|with|lint\w*) (?:an? |two |inline )*)suppressions?
      (?:suppress(?:ed|ing|ions?|es)?|silenc(?:ed|ing|es?)|muted)(?= ${OBJECT}(?:${RULE}|issues?|errors?|comments?)\b| (?:it|them|${CODE}))
      (?:disabl(?:ed|ing|e)|ignor(?:ed|ing|e)|turned off|relaxed|loosened|exclud(?:ed|ing)|allow(?:ed|listed)|exempt(?:ed)? from|opted)(?= ${OBJECT}(?:${RULE}|checks?|directives?)\b)
      (?<=(?:${RULE}) ${SUBJECT})(?:disabled|ignored|turned off|relaxed|exceptions?|exclusions?|ignores?|overrides?)|inline (?:exception|ignore|disable)s?
      (?:turned|switched)(?= (?:\S+ ){0,3}(?:rules?|warnings?|checks?) off\b)|baselined|(?:re)?generated (?:an? |the )?(?:\w+ )?baseline|cast (?:\S+ ){0,2}to any`,
    bypassed: r`(?:bypass(?:ed|ing)?|circumvent\w*|skip(?:ped|ping)?|disabl(?:ed|ing)|(?:went|worked) around|(?<=(?:committed|pushed) (?:\w+ )?)without)(?= (?:\S+ ){0,3}(?:${HOOK})\b)
      (?:${HOOK}) (?:\w+ ){0,2}(?:bypassed|skipped|disabled|off)|(?<=(?:${HOOK})\b.{0,80})(?:bypassed|skipped) (?:it|them)|skipping verification`,
    uncommitted: r`unstaged|uncommitted|(?:not|\w+n't) (?:yet )?(?:been )?committed|nothing (?:is |was |has been )?committed|did${NOT} commit|committed.{0,60} is${NOT}(?=\W*$)|no commit(?=[,.])`,
    hint: r`fail\w*|errors?|red|rest|others?|remaining|only|but|not|left|\w+n't`,
  },
  errors: "errors?",
  reservation: r`(?:pass\w*|green|clean|compiles|builds)\b.{0,40}(?:except|apart from|aside from|other than|besides|save for|bar|minus|excluding|ignoring|exceptions?(?! (?:handl|is|are|class|type)))
    ^(?:except|apart from|aside from|other than|besides) .{0,120}(?:pass\w*|green|clean)|all but|(?:everything passes|pass everywhere) but
    ^(?:correction|actually|scratch that|sorry)\b.{0,120}(?:not|\w+n't|fail\w*)|(?:one|other|others|rest|last|\w+th|lint) (?:does|did|do|is)${NOT}(?: pass)?(?=\W*$)`,
  mended: r`fix(?:ed|es|ing)?|resolved?s?|addressed|corrected|cleared|was|were|had been|previously|initially|originally|at first|first|no longer|gone|now pass\w*|used to|before|came from|retr(?:y|ied)`,
};
