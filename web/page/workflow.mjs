import { readFileSync } from "node:fs";
import { env } from "node:process";

/** The workflow that runs this commit's Action. Only a build on GitHub is told the repository; any other gives null. */
export function workflow() {
  const { GITHUB_REPOSITORY: repository, GITHUB_SHA: commit } = env;
  if (!repository || !commit) return null;
  return readFileSync("../../action/workflow.yml", "utf8").replace(/OWNER\/\S+/, `${repository}@${commit}`);
}
