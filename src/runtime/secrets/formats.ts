import { once } from "../../project/memo.ts";

export interface Format {
  rule: string;
  name: string;
  marks: string[];
  after: string;
  before: string;
}

/**
 * A line for each provider format: its rule, its name, the fixed texts that mark it, the pattern after the mark, and the
 * pattern before the mark where the mark is not at the start. In a pattern, `@` is a letter or digit, `#` is a hex digit
 * and `~` is a character of URL-safe base64. Every repeat has an upper bound, which keeps a scan linear.
 */
const TABLE = String.raw`
1password|1Password service token|ops_eyJ|[\w+/=-]{100,2000}
adobe|Adobe client secret|p8e-|~{32}
age|age secret key|AGE-SECRET-KEY-1|[A-Z\d]{58}
airtable|Airtable token|.|#{64}|pat@{14}
aiven|Aiven password|AVNS_|~{19}
alibaba|Alibaba Cloud access key|LTAI|@{16,20}
anthropic|Anthropic API key|sk-ant-|~{24,200}
artifactory|Artifactory token|AKCp cmVmdGtu|@{56,70}
atlassian|Atlassian token|ATATT3 ATCTT3|[\w=-]{100,250}
aws|AWS access key|AKIA ASIA ABIA ACCA|[A-Z\d]{16}
aws-bedrock|Amazon Bedrock API key|ABSK|[A-Za-z\d+/]{100,270}={0,2}
azure-client|Microsoft Entra client secret|7Q~ 8Q~|[\w.\x7e-]{31,34}|[\w.\x7e-]{3}
azure-key|Azure service key|JQQJ99|@{26,30}|@{52}
azure-storage|Azure access key|AccountKey= SharedAccessKey=|[A-Za-z\d+/]{42,86}={1,2}
bitbucket|Bitbucket app password|ATBB|@{28,32}
brevo|Brevo API key|xkeysib- xsmtpsib-|#{64}-@{16}
buildkite|Buildkite token|bkua_|@{40,60}
circleci|CircleCI token|CCIPAT_ CCIPRJ_|\w{50,80}
clojars|Clojars token|CLOJARS_|#{60}
contentful|Contentful token|CFPAT-|~{40,50}
crates-io|crates.io token|cio|@{32}
databricks|Databricks token|dapi|#{32}
digitalocean|DigitalOcean token|dop_v1_ doo_v1_ dor_v1_|#{64}
discord-bot|Discord bot token|.|~{6}\.~{27,40}|[MNO]~{23,27}
discord-webhook|Discord webhook|discord.com/api/webhooks/ discordapp.com/api/webhooks/|\d{17,20}/~{60,80}
docker|Docker Hub token|dckr_pat_ dckr_oat_|~{27,40}
doppler|Doppler token|dp.pt. dp.st. dp.sa. dp.ct.|(?:[\w-]{2,35}\.)?@{40,44}
dropbox|Dropbox token|sl.|(?:u\.)?~{130,2000}
dynatrace|Dynatrace token|dt0c01.|@{24}\.@{64}
easypost|EasyPost API key|EZAK EZTK|@{54}
figma|Figma token|figd_|~{38,60}
firebase|Firebase server key|:APA91b|~{134}|AAAA~{7}
firecrawl|Firecrawl API key|fc-|#{32}
fly|Fly.io token|fo1_ fm2_|[\w+/=-]{43,1000}
github|GitHub token|ghp_ gho_ ghu_ ghs_ ghr_|@{30,251}
github|GitHub token|github_pat_|\w{22,244}
gitlab|GitLab token|glpat- gldt- glrt- glptt- glcbt- gloas- glsoat- glagent- GR1348941|~{20,300}
google|Google API key|AIza|~{35}
google-oauth|Google OAuth secret|GOCSPX- ya29. 1//0|~{24,2000}
grafana|Grafana token|glsa_ glc_ eyJrIjoi|[\w+/=]{32,400}
groq|Groq API key|gsk_|@{48,56}
heroku|Heroku token|HRKU-|~{36,60}
hubspot|HubSpot token|pat-na1- pat-na2- pat-eu1-|[a-f\d-]{36}
huggingface|Hugging Face token|hf_ api_org_|@{34,40}
langsmith|LangSmith API key|lsv2_pt_ lsv2_sk_|#{32}_#{10}
langfuse|Langfuse secret key|sk-lf-|[a-f\d-]{36}
linear|Linear API key|lin_api_ lin_oauth_|@{40,64}
mailchimp|Mailchimp API key|-us|\d{1,2}|#{32}
mailgun|Mailgun API key|key-|#{32}
mapbox|Mapbox secret token|sk.eyJ|~{20,400}\.~{20,30}
meta|Meta access token|EAA|(?<![+/]EAA)@{90,400}(?![+/=])
netlify|Netlify token|nfp_|@{36,40}
new-relic|New Relic key|NRAK- NRII- NRAA-|~{27,32}
notion|Notion token|ntn_ secret_|@{43,46}
npm|npm token|npm_|@{36}
nuget|NuGet API key|oy2|[a-z\d]{43}
openai|OpenAI API key|sk-proj- sk-svcacct- sk-admin-|~{32,250}
openai|OpenAI-style API key|sk-|@{32,100}
openshift|OpenShift token|sha256~|~{43}
openrouter|OpenRouter API key|sk-or-v1-|#{64}
perplexity|Perplexity API key|pplx-|@{48}
pinecone|Pinecone API key|pcsk_|\w{50,90}
planetscale|PlanetScale credential|pscale_tkn_ pscale_pw_ pscale_oauth_|[\w.=-]{32,64}
posthog|PostHog personal key|phx_|@{40,50}
postman|Postman API key|PMAK-|#{24}-#{34}
prefect|Prefect API key|pnu_ pnb_|@{36}
pulumi|Pulumi token|pul-|#{40}
pypi|PyPI token|pypi-AgE|~{50,1000}
render|Render API key|rnd_|@{28}
replicate|Replicate token|r8_|@{37,40}
resend|Resend API key|re_|@{8}_@{24}
rubygems|RubyGems API key|rubygems_|#{48}
sendgrid|SendGrid API key|SG.|~{20,24}\.~{39,50}
sentry|Sentry token|sntrys_ sntryu_|[\w+/=]{60,400}
shippo|Shippo token|shippo_live_|#{40}
shopify|Shopify token|shpat_ shpss_ shpca_ shppa_|#{32}
slack|Slack token|xoxb- xoxp- xoxa- xoxr- xoxs- xoxe- xapp-|[A-Za-z\d-]{20,250}
slack-webhook|Slack webhook|hooks.slack.com/|[a-z]{8,9}/[A-Z\d/]{16,50}/@{20,40}
sonar|SonarQube token|squ_ sqp_ sqa_|#{40}
sourcegraph|Sourcegraph token|sgp_|(?:#{16}_)?#{40}
square|Square token|sq0atp- sq0csp-|~{22,43}
stripe|Stripe secret key|sk_live_ rk_live_ sk_test_ rk_test_|@{20,250}
stripe-webhook|webhook signing secret|whsec_|[A-Za-z\d+/]{24,100}
supabase|Supabase secret|sbp_ sb_secret_|~{30,50}
tailscale|Tailscale key|tskey-|~{24,100}
tavily|Tavily API key|tvly-|~{32,60}
teams-webhook|Teams webhook|/IncomingWebhook/|#{32}/[a-f\d-]{36}|#{12}
telegram|Telegram bot token|:|A~{34}|(?:bot)?\d{8,10}
tencent|Tencent Cloud access key|AKID|@{32}
terraform|HCP Terraform token|.atlasv1.|[\w=-]{60,90}|@{14}
twilio|Twilio API key|SK|#{32}
vault|Vault token|hvs. hvb. hvr.|~{24,300}
vercel|Vercel token|vercel_ vcp_ vck_|@{24,80}
xai|xAI API key|xai-|@{70,90}
yandex|Yandex Cloud API key|AQVN|~{35,38}
jwt|JSON Web Token|eyJ|(?<!~eyJ)~{10,2000}\.ey~{10,8000}\.~{20,1400}
`;

export const providerFormats = once((): Format[] =>
  TABLE.trim()
    .split("\n")
    .map((line) => {
      const [rule = "", name = "", marks = "", after = "", before = ""] = line.split("|");
      return { rule, name, marks: marks.split(" "), after, before };
    }),
);
