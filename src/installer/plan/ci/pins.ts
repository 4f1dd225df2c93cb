import { Scalar } from "yaml";

/** GitHub's own actions. Others list the versions that they can install, so a pinned one would go stale. */
const PINS: Record<string, [commit: string, release: string]> = {
  "actions/checkout@v6": ["d23441a48e516b6c34aea4fa41551a30e30af803", "v6.1.0"],
  "actions/setup-dotnet@v5": ["26b0ec14cb23fa6904739307f278c14f94c95bf1", "v5.4.0"],
  "actions/setup-go@v6": ["924ae3a1cded613372ab5595356fb5720e22ba16", "v6.5.0"],
  "actions/setup-java@v5": ["b6effb05e454b25005698d916606bdc6ffcbf961", "v5.7.0"],
  "actions/setup-node@v6": ["249970729cb0ef3589644e2896645e5dc5ba9c38", "v6.5.0"],
  "actions/setup-python@v6": ["ece7cb06caefa5fff74198d8649806c4678c61a1", "v6.3.0"],
};

/** Workflow linters and some organisations refuse a tag. The comment is what Dependabot and Renovate go by. */
export function pinned(uses: string): Scalar | string {
  if (!Object.hasOwn(PINS, uses)) return uses;

  const [commit, release] = PINS[uses] ?? [];
  return Object.assign(new Scalar(uses.replace(/@.*/, `@${commit}`)), { comment: ` ${release}` });
}
