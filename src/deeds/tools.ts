// What each host's tools do. To support another host, add the names of its tools here.
import { asObject, asString, type Json, type JsonObject } from "../core/json/value.ts";
import { remembered } from "../core/remembered.ts";
import { BACKGROUND_OUTCOME } from "../session/records.ts";

export type ToolRole =
  /** Runs a command line. */
  | "shell"
  /** Returns more output of a command that an earlier call started. */
  | "poll"
  | "edit"
  | "read"
  /** Views or edits, as its `command` argument says. */
  | "editor"
  /** Returns matching content. */
  | "search"
  /** Returns names, never content. */
  | "list"
  /** Returns data and changes nothing. */
  | "lookup"
  | "delegate"
  /** Plans, questions and other notes of the agent's own. */
  | "note"
  | "unknown";

/** Names in lower case without separators, so that `read_file`, `ReadFile` and `read-file` are one. */
const TOOLS: Record<Exclude<ToolRole, "unknown">, string> = {
  shell: `bash sh zsh shell powershell terminal cmd exec execute run execcommand shellcommand localshell localshellcall
    containerexec unifiedexec commandexecution runshellcommand runterminalcmd runterminalcommand runinterminal
    executebash executecommand executeshell executeshellcommand runcommand runshell runbash runcmd bashtool shellexec
    shelltool bashcommand startprocess launchprocess monitor runcommands executecmd`,
  poll: `writestdin bashoutput taskoutput readbash writebash awaitshell await getterminaloutput readprocessoutput
    commandstatus readbackgroundoutput ${BACKGROUND_OUTCOME.replace("_", "")}`,
  edit: `edit multiedit write notebookedit applypatch patch filechange writefile editfile createfile create replace
    strreplace searchreplace insert append appendfile replaceinfile writetofile applydiff savefile updatefile
    filewrite fileedit replacestringinfile inserteditintofile editnotebook editblock delete deletefile movefile
    editor insertcontent searchandreplace multireplacestringinfile fswrite copilotcreatefile copilotreplacestring
    copilotmultireplacestring copilotapplypatch copilotinsertedit`,
  read: "read readfile readmanyfiles readmultiplefiles readtextfile notebookread view viewfile open openfile cat getfilecontents fileread viewimage readfiles fsread copilotreadfile",
  editor: "strreplaceeditor strreplacebasededittool texteditor fileeditor",
  search:
    "grep rg grepsearch searchfilecontent semanticsearch codebasesearch searchdir searchfile searchcode lsp readlints getdiagnostics searchfiles searchcodebase geterrors copilotfindtextinfiles copilotgeterrors",
  list: "glob find ls listdir listdirectory listfiles findfile findfiles directorytree tree filesearch copilotlistdirectory copilotfindfiles",
  lookup: "webfetch websearch codesearch googlewebsearch fetch httpget calculate",
  delegate:
    "task agent subagent spawnagent waitagent sendinput delegate delegatetoagent runsubagent readagent workflow followuptask resumeagent invokeagent sessionsspawn usesubagents newtask delegatetask",
  note: `todowrite todoread writetodos updatetodo updateplan taskcreate taskupdate tasklist taskget tasktracker think
    askuserquestion askquestion askuser question invalid enterplanmode exitplanmode toolsearch skill reportintent updatetopic
    updatecurrentstep updategoal getgoal killbash killshell taskstop stopbash closeagent finish submit finaloutput
    taskcomplete attemptcompletion
    idlescript waited listagents listagentmodels interruptagent requestuserinput requestuserinputasync sendmessagetouserasync
    creategoal currtime sleep subagenthandback enterworktree exitworktree schedulewakeup pushnotification setgoal
    croncreate crondelete cronlist reportfindings senduserfile structuredoutput activateskill completetask
    listbackgroundprocesses todo todolist updatetodolist managetodolist focuschain switchmode useskill skillview
    createdirectory copilotcreatedirectory`,
};

const LOOKUP_WORDS =
  /^(?:get|list|search|find|fetch|read|query|lookup|look|retrieve|describe|show|view|select|count|details)$/;

let byName: Map<string, ToolRole> | undefined;

/** A tool's own name, without the server or namespace before it. */
const ownName = (tool: string): string =>
  tool
    .slice(-200)
    .split(/__|[./:]/)
    .at(-1) ?? "";

/** The words of a tool's own name: `mcp__git__gitCommit` has `git` and `commit`. */
export const nameWords = remembered((tool): readonly string[] =>
  ownName(tool)
    .replace(/([a-z])([A-Z])/g, "$1 $2")
    .toLowerCase()
    .split(/[^a-z0-9]+/),
);

export function roleOf(tool: string): ToolRole {
  byName ??= new Map(
    Object.entries(TOOLS).flatMap(([role, names]) => names.split(/\s+/).map((name) => [name, role as ToolRole])),
  );
  const words = nameWords(tool);
  const role = byName.get(words.join(""));
  // In `tickets.create` or `mcp__crm__delete`, a bare verb says nothing about files.
  const bareVerbElsewhere =
    role === "edit" && words.length === 1 && /__|\./.test(tool) && !/file|fs|functions|^developer__/i.test(tool);
  if (role && !bareVerbElsewhere) return role;
  return words.slice(0, 2).some((word) => LOOKUP_WORDS.test(word)) ? "lookup" : "unknown";
}

/** The arguments that hold each thing, in order of preference. */
export const ARGUMENTS = {
  command: ["command", "cmd", "commands", "script", "command_line", "CommandLine", "input"],
  directory: ["workdir", "cwd", "working_directory", "dir_path", "directory"],
  path: [
    "file_path",
    "filePath",
    "path",
    "absolute_path",
    "absolutePath",
    "target_file",
    "notebook_path",
    "filename",
    "file",
    "paths",
    "files",
    "operations",
  ],
  destination: ["destination", "new_path"],
  before: ["old_string", "old_str", "oldString", "oldText", "old_text", "oldStr", "before"],
  after: ["new_string", "new_str", "newString", "newText", "new_text", "newStr", "after"],
  content: ["content", "contents", "file_text", "text", "insert_text", "CodeContent"],
  patch: ["input", "patch", "patchText", "diff"],
  process: ["session_id", "bash_id", "task_id", "shell_id", "shellId", "sessionId", "id", "pid"],
} as const;

export function argument(args: Readonly<JsonObject>, names: readonly string[]): Json | undefined {
  for (const name of names) if (args[name] !== undefined && args[name] !== null) return args[name];
  return undefined;
}

export function pathsIn(args: JsonObject): string[] {
  const value = argument(args, ARGUMENTS.path);
  return (Array.isArray(value) ? value : [value]).flatMap((path) => asString(asObject(path).path ?? path) ?? []);
}
