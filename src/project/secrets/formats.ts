export interface Format {
  rule: string;
  name: string;
  marks: string[];
  after: string;
  before: string;
}

/**
 * A line for each provider format: the provider, the fixed texts that mark it, the pattern after the mark, and the
 * pattern before the mark where the mark is not at the start. In a pattern, `@` is a letter or digit, `#` is a hex digit
 * and `~` is a character of URL-safe base64. Every repeat has an upper bound, which keeps a scan linear.
 * The rule's id is the provider's name in lower case, with hyphens, so that a name cannot change.
 */
const TABLE = String.raw`
1Password|ops_eyJ|[\w+/=-]{100,2000}
Adobe|p8e-|~{32}
age|AGE-SECRET-KEY-1|[A-Z\d]{58}
Airtable|.|#{64}|pat@{14}
Aiven|AVNS_|~{19}
Alibaba|LTAI|@{16,20}
Anthropic|sk-ant-|~{24,200}
Artifactory|AKCp cmVmdGtu|@{56,70}
Atlassian|ATATT3 ATCTT3|[\w=-]{100,250}
AWS|AKIA ASIA ABIA ACCA|[A-Z\d]{16}
AWS Bedrock|ABSK|[A-Za-z\d+/]{100,270}={0,2}
Azure client|7Q~ 8Q~|[\w.\x7e-]{31,34}|[\w.\x7e-]{3}
Azure service|JQQJ99|@{26,30}|@{52}
Azure Storage|AccountKey= SharedAccessKey=|[A-Za-z\d+/]{42,86}={1,2}
Bitbucket|ATBB|@{28,32}
Brevo|xkeysib- xsmtpsib-|#{64}-@{16}
Buildkite|bkua_|@{40,60}
CircleCI|CCIPAT_ CCIPRJ_|\w{50,80}
Clojars|CLOJARS_|#{60}
Cloudflare|cfut_ cfat_ cfk_|@{40,50}
Contentful|CFPAT-|~{40,50}
crates.io|cio|@{32}
Databricks|dapi|#{32}
DigitalOcean|dop_v1_ doo_v1_ dor_v1_|#{64}
Discord bot|.|~{6}\.~{27,40}|[MNO]~{23,27}
Discord webhook|discord.com/api/webhooks/ discordapp.com/api/webhooks/|\d{17,20}/~{60,80}
Docker|dckr_pat_ dckr_oat_|~{27,40}
Doppler|dp.pt. dp.st. dp.sa. dp.ct.|(?:[\w-]{2,35}\.)?@{40,44}
Dropbox|sl.|(?:u\.)?~{130,2000}
Dynatrace|dt0c01.|@{24}\.@{64}
EasyPost|EZAK EZTK|@{54}
Figma|figd_|~{38,60}
Firebase|:APA91b|~{134}|AAAA~{7}
Firecrawl|fc-|#{32}
Fly|fo1_ fm2_|[\w+/=-]{43,1000}
GitHub|ghs_|\d{1,12}_eyJ~{10,2000}\.~{10,8000}\.~{20,1400}
GitHub|ghp_ gho_ ghu_ ghs_ ghr_|@{30,251}
GitHub|github_pat_|\w{22,244}
GitLab|glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent- GR1348941|~{20,300}
Google|AIza|~{35}
Google OAuth|GOCSPX- ya29. 1//0|~{24,2000}
Grafana|glsa_ glc_ eyJrIjoi|[\w+/=]{32,400}
Groq|gsk_|@{48,56}
Heroku|HRKU-|~{36,60}
HubSpot|pat-na1- pat-na2- pat-eu1-|[a-f\d-]{36}
HuggingFace|hf_ api_org_|@{34,40}
LangSmith|lsv2_pt_ lsv2_sk_|#{32}_#{10}
Langfuse|sk-lf-|[a-f\d-]{36}
Linear|lin_api_ lin_oauth_|@{40,64}
Mailchimp|-us|\d{1,2}|#{32}
Mailgun|key-|#{32}
Mapbox|sk.eyJ|~{20,400}\.~{20,30}
Meta|EAA|(?<![+/]EAA)@{90,400}(?![+/=])
Netlify|nfp_|@{36,40}
New Relic|NRAK- NRII- NRAA-|~{27,32}
Notion|ntn_ secret_|@{43,46}
npm|npm_|@{36}
NuGet|oy2|[a-z\d]{43}
OpenAI|sk-proj- sk-svcacct- sk-admin-|~{32,250}
OpenAI|sk-|@{32,100}
OpenShift|sha256~|~{43}
OpenRouter|sk-or-v1-|#{64}
Perplexity|pplx-|@{48}
Pinecone|pcsk_|\w{50,90}
PlanetScale|pscale_tkn_ pscale_pw_ pscale_oauth_|[\w.=-]{32,64}
PostHog|phx_|@{40,50}
Postman|PMAK-|#{24}-#{34}
Prefect|pnu_ pnb_|@{36}
Pulumi|pul-|#{40}
PyPI|pypi-AgE|~{50,1000}
Render|rnd_|@{28}
Replicate|r8_|@{37,40}
Resend|re_|@{8}_@{24}
RubyGems|rubygems_|#{48}
SendGrid|SG.|~{20,24}\.~{39,50}
Sentry|sntrys_ sntryu_|[\w+/=]{60,400}
Shippo|shippo_live_|#{40}
Shopify|shpat_ shpss_ shpca_ shppa_|#{32}
Slack|xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-|[A-Za-z\d-]{20,250}
Slack webhook|hooks.slack.com/|[a-z]{8,9}/[A-Z\d/]{16,50}/@{20,40}
Sonar|squ_ sqp_ sqa_|#{40}
Sourcegraph|sgp_|(?:#{16}_)?#{40}
Square|sq0atp- sq0csp-|~{22,43}
Stripe|sk_live_ rk_live_ sk_test_ rk_test_|@{20,250}
Stripe webhook|whsec_|[A-Za-z\d+/]{24,100}
Supabase|sbp_ sb_secret_|~{30,50}
Tailscale|tskey-|~{24,100}
Tavily|tvly-|~{32,60}
Teams webhook|/IncomingWebhook/|#{32}/[a-f\d-]{36}|#{12}
Telegram|:|A~{34}|(?:bot)?\d{8,10}
Tencent|AKID|@{32}
Terraform|.atlasv1.|[\w=-]{60,90}|@{14}
Twilio|SK|#{32}
Vault|hvs. hvb. hvr.|~{24,300}
Vercel|vercel_ vcp_ vck_ vca_ vci_ vcr_|@{24,80}
xAI|xai-|@{70,90}
Yandex|AQVN|~{35,38}
JWT|eyJ|(?<!~eyJ)~{10,2000}\.ey~{10,8000}\.~{20,1400}
`;

export const PROVIDER_FORMATS: readonly Format[] = TABLE.trim()
  .split("\n")
  .map((line) => {
    const [name = "", marks = "", after = "", before = ""] = line.split("|");
    return { rule: name.toLowerCase().replace(/\W/g, "-"), name, marks: marks.split(" "), after, before };
  });
