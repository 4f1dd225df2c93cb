import { isOneOf, parseArguments, rowFor } from "../arguments.ts";
import { type Command, isKnown } from "../effect.ts";
import { namesData, partsOf } from "../words.ts";

interface Request {
  method: string;
  /** With or without a scheme. It may hold unknown parts. */
  urls: string[];
  body: string;
  headers?: string[];
}

const CURL_BODIES = "-d --data --data-raw --data-binary --data-urlencode --json -F --form --post-data --body-data";
const CURL_OTHERS =
  "-H --header -u --user -o --output -w --write-out -A -b -c -e -m -x --max-time --cacert --cert --key";

/** A client that knows its service's address is given only the path. */
const OWN_SERVICE = "https://api.service";

const CLIENTS: Record<string, (command: Command) => Request | undefined> = {
  "curl curlie wget awscurl": ({ args, stdin }) => {
    const options = parseArguments(args, `-X --request --method --url --unix-socket ${CURL_BODIES} ${CURL_OTHERS}`);
    const body = options
      .values(CURL_BODIES)
      .map((text) => (text === "@-" ? stdin : text))
      .join("&");
    const method = options.values("-X --request --method").at(-1) ?? (body ? "POST" : "GET");
    const urls = [...options.values("--url"), ...options.operands];

    // A daemon behind a socket, such as Docker's, is addressed as localhost.
    const isToDaemon = options.values("--unix-socket").some((socket) => /docker|podman/.test(socket));
    const addressed = isToDaemon ? urls.map((url) => url.replace(/^https?:\/\/?[^/]*/, OWN_SERVICE)) : urls;
    return { method, urls: addressed, body, headers: options.values("-H --header") };
  },
  "http https xh xhs": ({ args }) => {
    const [method = "", url = "", ...items] = parseArguments(args, "-a --auth -A --auth-type --session").operands;
    return { method, urls: [url.replace(/^:/, "localhost:")], body: items.join("&") };
  },
  grpcurl: ({ args }) => {
    const [address, method] = args.slice(-2);
    return { method: "POST", urls: [`${address}/${method?.replace(/.*[./]/, "")}`], body: "" };
  },
  "gh glab hub tea az vercel": ({ args, stdin }) => {
    const fields = "-f -F --field --raw-field";
    const options = parseArguments(
      args,
      `-X -m --method -u --url --uri -H --header -q --jq --hostname --input ${fields}`,
    );
    const [verb, path = options.values("-u --url --uri")[0]] = options.operands;
    if (!isOneOf(verb, "api rest") || path === undefined) return undefined;

    const body = options.has("--input") ? stdin : options.values(fields).join("&");
    const method = options.values("-X -m --method").at(-1) ?? (body ? "POST" : "GET");
    return { method, urls: [path.includes("://") ? path : `${OWN_SERVICE}/${path}`], body };
  },
};

const LOCAL_HOST = /^(localhost|127\.[\d.]+|0\.0\.0\.0|\[::1\]|[\w-]*|.*\.(localhost|test|docker\.internal))$/i;

/**
 * On this machine a request is nearly always a test of the project's own server. These are the default ports of
 * Elasticsearch and OpenSearch, Meilisearch, Typesense, Solr, Qdrant, Milvus, CouchDB, InfluxDB, RabbitMQ, Vault,
 * Consul, Prometheus, ClickHouse, Neo4j, ArangoDB, etcd, NSQ and Docker.
 */
const STORE_PORTS = "9200 7700 8108 8983 6333 19530 5984 8086 15672 8200 8500 9090 8123 7474 8529 2379 4151 2375 2376";
const STORE_HOST = /elastic|search|meili|typesense|solr|qdrant|weaviate|couch|influx|rabbit|vault|consul/i;

const REPLACEABLE_PATH =
  /\/(labels|assignees|requested_reviewers|reactions|_?caches?|sessions?|scroll|_pit|starred)(\/|$)/;
const BRANCH_PATH = /\/git\/refs\/heads\/(?!(main|master|trunk)$)/;

/** Paths that tell the service wherever it runs: Weaviate, Kafka's registry and Connect, images, Grafana, PostgREST. */
const STORE_PATH = /^\/(v1\/schema|subjects|connectors|v2\/.+\/manifests|api\/(dashboards|datasources)|rest\/v1)\//;

/** Kong's admin port is also a common second port for a project's own server, so the path has to fit too. */
const KONG_ADDRESS = /:8001\/(services|routes|plugins|consumers|upstreams|targets|certificates|snis)\//;

const VERBS = "delete destroy purge truncate drop clear empty wipe flushall flushdb";
const MAX_ORDER_WORDS = 4;

/** Where a body gives an order: GraphQL, Solr's XML, a key or a value in JSON, and SQL or Cypher by itself or in JSON. */
const DELETING_BODIES = [
  /\bmutation\b[^{]{0,200}\{\s*\w{0,30}(delete|destroy)/i,
  /(^|stream\.body=)<delete>/,
  /\bdelete(Index|DataDir|InstanceDir)=true/,
  /\{\s*"(deletes?|remove_index)"\s*:/,
  /"(method|action)"\s*:\s*"[\w.]{0,40}delete/i,
  /(^|"(query|sql|statement)"\s*:\s*"|\b(q|query)=)(drop|truncate)(\s|\+|%20)(table|database|schema|measurement)\b/i,
];

/** Whether a name such as `_delete_by_query`, `doDelete` or `chat.delete` is an order. A longer one is a page's title. */
function isOrder(name: string): boolean {
  const words = partsOf(name).filter(Boolean);
  return words.length <= MAX_ORDER_WORDS && words.some((word) => isOneOf(word, VERBS));
}

/** Many services take a deletion by another method than DELETE, and are told of it in some other part of the request. */
function ordersDeletion({ method, body, headers = [] }: Request, path: string, query: string): boolean {
  const action = /(?:^|[?&])(?:action|_method)=(\w+)/i.exec(`${query}&${body}`)?.[1];
  const named = headers.map((header) => /^x-(?:amz-target|http-method-override):.*?(\w{1,64})$/i.exec(header)?.[1]);
  if (method.toUpperCase() === "DELETE" || [action, ...named].some((name) => name && isOrder(name))) return true;

  const sends = isOneOf(method.toUpperCase(), "POST PUT");
  return (
    (sends && path.split("/").some(isOrder)) || DELETING_BODIES.some((each) => each.test(body) || each.test(query))
  );
}

/** A force push by way of a git host's API. */
function forcesRef({ body }: Request, path: string): boolean {
  return /\/git\/refs\/|\/repository\/commits|graphql/.test(path) && /\bforce"?\s*[=:]\s*true/.test(body);
}

function deletesAt(url: string, request: Request): boolean {
  const [, host = "", port, path = "", query = ""] =
    /^(?:\w+:\/\/)?(?:[^/@]*@)?(\[.*?\]|[^/:]*)(?::([^/]*))?([^?]*)(.*)/.exec(url) ?? [];
  if (forcesRef(request, path)) return true;
  if (!ordersDeletion(request, path, query) || REPLACEABLE_PATH.test(path) || BRANCH_PATH.test(path)) return false;

  if (isOneOf(port, STORE_PORTS) || STORE_HOST.test(host) || STORE_PATH.test(path) || KONG_ADDRESS.test(url))
    return true;
  if (isKnown(host)) return !LOCAL_HOST.test(host);

  // With the address in a variable only the path can tell. A search engine has its indexes at the top.
  const segments = path.toLowerCase().split("/").filter(Boolean);
  return namesData(segments) || segments.length <= 1 || segments.some((segment) => segment.startsWith("_"));
}

/** Whether an HTTP client asks a service to delete something. */
export function requestsDeletion(command: Command): boolean {
  const request = rowFor(CLIENTS, command.name)?.(command);
  return request?.urls.some((url) => deletesAt(url, request)) ?? false;
}
