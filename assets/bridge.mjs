// The DSH side of dsh-notes. `dsh-notes dsh install` writes this file and replaces any edits.
//
// It moves JSON and knows nothing about notes: the text and the tools come from the binary.
// Nothing here may throw during a model step, because that would fail the user's turn.

import { spawn } from 'node:child_process'
import { rename, rm, writeFile } from 'node:fs/promises'
import { basename } from 'node:path'
import { fileURLToPath } from 'node:url'

/**
 * @typedef {{ bin: string, dir: string, home: string }} Config
 * @typedef {{ name: string, description: string, parameters: object }} ToolSpec
 * @typedef {{ cwd?: string, parentSession?: string, origin?: string }} Header
 * @typedef {{ session: { id: string, header: Header } }} Agent
 * @typedef {{ agent?: Agent, signal?: AbortSignal }} Step
 * @typedef {{ question: { id: string }, seconds: number }} Ask
 * @typedef {{ answers: { id: string, selected: string[] }[] }} Answers
 * @typedef {{ ask(request: Step & { questions: object[] }): Promise<Answers> }} UserQuestions
 * @typedef {{ variables: Record<string, string> }} Assembly
 * @typedef {(draft: Assembly, step: Step, next: () => Promise<Assembly>) => Promise<Assembly>} Hook
 *
 * @typedef {object} Host The part of DSH's plugin context that we use.
 * @property {string} [baseUrl] The profile's directory.
 * @property {(event: string, hook: Hook, options: { prepend: boolean }) => void} on
 * @property {(service: 'userQuestions') => UserQuestions | undefined} get
 * @property {{ register(tool: object): void }} tools
 * @property {{
 *   variable(name: string, value: () => string): void,
 *   context(entry: { name: string, order: number, text: string }): void,
 *   assemble(step: Step): Promise<Assembly>,
 * }} systemPrompt
 */

export const name = 'dsh-notes-bridge'
export const inject = ['systemPrompt', 'tools']

const VARIABLE = 'dsh_notes_bridge'
const RECORD = fileURLToPath(new URL('failure.json', import.meta.url))
const STEP_MS = 2000
const TOOL_MS = 10000
const TICK_MS = 100
const MAX_REPLY = 2 ** 28

// A session keeps its text through this many failed steps in a row, so that a hiccup does not
// lift its conventions. Any longer, and a rule withdrawn meanwhile would stay in force.
const GRACE_STEPS = 3

class Failure extends Error {
  /**
   * @param {'missing' | 'slow' | 'garbled' | 'refused' | 'clash'} reason
   * @param {string} detail
   */
  constructor(reason, detail) {
    super(detail)
    this.reason = reason
  }
}

/** @type {(value: unknown) => value is string} */
const isText = (value) => typeof value === 'string'

/**
 * @param {unknown} value
 * @returns {value is ToolSpec[]}
 */
const isToolList = (value) =>
  Array.isArray(value) &&
  value.every((t) => isText(t?.name) && isText(t.description) && t.parameters?.type === 'object')

/** @param {unknown} error */
const messageOf = (error) => (error instanceof Error ? error.message : String(error))

/**
 * Runs the binary once and gives what it printed.
 * @param {Config} config
 * @param {string} verb
 * @param {object} input
 * @param {AbortSignal} [signal]
 * @returns {Promise<string>}
 */
function run({ bin, dir, home }, verb, input, signal) {
  return new Promise((resolve, reject) => {
    const child = spawn(bin, ['--dir', dir, 'bridge', verb], {
      env: { ...process.env, DSH_HOME: home },
      stdio: ['pipe', 'pipe', 'ignore'],
      killSignal: 'SIGKILL',
      signal,
    })
    /** @param {Failure} failure */
    const stop = (failure) => {
      clearInterval(clock)
      child.kill('SIGKILL')
      child.stdout?.destroy()
      reject(failure)
    }
    // DSH can block its event loop for seconds. Counting ticks keeps that off the binary's bill.
    const limit = verb === 'tool' || verb === 'answer' ? TOOL_MS : STEP_MS
    let waited = 0
    const clock = setInterval(() => {
      waited += TICK_MS
      if (waited >= limit) stop(new Failure('slow', `no answer in ${limit / 1000} s`))
    }, TICK_MS)

    let reply = ''
    child.on('error', (error) => stop(new Failure('missing', error.message)))
    child.on('close', () => {
      clearInterval(clock)
      resolve(reply)
    })
    child.stdout.setEncoding('utf8').on('data', (chunk) => {
      reply += chunk
      if (reply.length > MAX_REPLY) stop(new Failure('garbled', 'endless answer'))
    })
    // A binary that exits without reading is judged by its answer, not by the broken pipe.
    child.stdin.on('error', () => {}).end(`${JSON.stringify(input)}\n`)
  })
}

/**
 * Reads `{"ok": …}`, or throws a Failure.
 * @template T
 * @param {string} line
 * @param {(value: unknown) => value is T} expected
 * @returns {{ ok: T, ask?: Ask }}
 */
function read(line, expected) {
  let reply
  try {
    reply = JSON.parse(line)
  } catch {
    // The parser's message would quote the answer, which may hold notes.
    throw new Failure('garbled', 'the answer is not JSON')
  }
  if (isText(reply?.error)) throw new Failure('refused', reply.error)
  if (!expected(reply?.ok)) throw new Failure('garbled', 'the answer has the wrong shape')
  return reply
}

/** Keeps the record that `dsh-notes dsh status` and the app show. Its methods never throw. */
class Journal {
  #warned = false

  /** @param {unknown} error */
  async failed(error) {
    // Only `spawn` throws anything else, when the binary cannot be run at all.
    const reason = error instanceof Failure ? error.reason : 'missing'
    if (!this.#warned) console.error(`dsh-notes: ${reason}; see \`dsh-notes dsh status\``)
    this.#warned = true
    const record = JSON.stringify({ at: Date.now(), reason, detail: messageOf(error) })
    const draft = `${RECORD}.${crypto.randomUUID()}`
    await writeFile(draft, record, { mode: 0o600 })
      .then(() => rename(draft, RECORD))
      .catch(() => discard(draft))
  }

  /** Without a record to remove, this changes nothing on disk. */
  async succeeded() {
    this.#warned = false
    await discard(RECORD)
  }
}

/** @param {string} path */
const discard = (path) => rm(path, { force: true }).catch(() => {})

/** @param {Agent} [agent] */
const caller = (agent) => ({
  session: agent?.session.id,
  cwd: agent?.session.header.cwd,
  parent: agent?.session.header.parentSession,
})

/**
 * @param {Host} ctx
 * @param {Config} config
 */
export function apply(ctx, config) {
  const profile = ctx.baseUrl?.startsWith('file:') ? basename(fileURLToPath(ctx.baseUrl)) : undefined
  const journal = new Journal()
  /** @type {WeakMap<Agent, { text: string, failures: number }>} */
  const sent = new WeakMap()
  /** @type {Set<string>} */
  const registered = new Set()
  let toolsComplete = false

  /**
   * The labels that the user chose. Nothing if DSH has nobody to ask, or nobody answers in time.
   * @type {(ask: Ask, step: Step) => Promise<string[] | undefined>}
   */
  async function askUser({ question, seconds }, { agent, signal }) {
    const deadline = new AbortController()
    const timer = setTimeout(() => deadline.abort(), seconds * 1000)
    try {
      const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal
      const reply = await ctx.get('userQuestions')?.ask({ agent, signal: either, questions: [question] })
      return reply?.answers.find((answer) => answer.id === question.id)?.selected
    } catch {
      return undefined
    } finally {
      clearTimeout(timer)
    }
  }

  /** @type {(tool: string, args: unknown, step: Step) => Promise<string>} */
  async function execute(tool, args, step) {
    const { agent, signal } = step
    const call = { name: tool, args, ...caller(agent) }
    try {
      const { ok, ask } = read(await run(config, 'tool', call, signal), isText)
      const selected = ask && (await askUser(ask, step))
      if (!selected) return ok
      return read(await run(config, 'answer', { ...call, plan: ask.question.id, selected }, signal), isText).ok
    } catch (error) {
      // A refusal, such as an unknown id, is for the model: the bridge itself worked.
      if (error instanceof Failure && error.reason === 'refused') throw error
      if (!signal?.aborted) await journal.failed(error)
      throw new Error(`dsh-notes is unavailable: ${messageOf(error)}`, { cause: error })
    }
  }

  // Asked on each step until we have tools: the binary may come back, or the other notes plugin
  // go away. Waiting for a step also lets every other plugin claim its names first.
  /** @param {AbortSignal} [signal] */
  async function fetchTools(signal) {
    if (toolsComplete) return
    const specs = read(await run(config, 'tools', { profile }, signal), isToolList).ok
    const clashes = []
    for (const spec of specs.filter((spec) => !registered.has(spec.name))) {
      try {
        ctx.tools.register({
          ...spec,
          output: {
            schema: { type: 'string' },
            render: (/** @type {unknown} */ _, /** @type {string} */ text) => [{ type: 'text', text }],
          },
          execute: (/** @type {unknown} */ args, /** @type {Step} */ step) => execute(spec.name, args, step),
        })
        registered.add(spec.name)
      } catch {
        clashes.push(spec.name)
      }
    }
    if (clashes.length > 0) throw new Failure('clash', clashes.join(', '))
    toolsComplete = specs.length > 0
  }

  /** @type {(agent: Agent, signal?: AbortSignal) => Promise<void>} */
  async function fetchText(agent, signal) {
    try {
      const input = { ...caller(agent), origin: agent.session.header.origin, profile }
      const text = read(await run(config, 'prompt', input, signal), isText).ok
      sent.set(agent, { text, failures: 0 })
    } catch (error) {
      const last = sent.get(agent)
      if (last && ++last.failures > GRACE_STEPS) sent.delete(agent)
      throw error
    }
  }

  /** Agents whose step is being assembled a second time, and has its text already. */
  const repeated = new WeakSet()

  /** @type {Hook} */
  async function assemble(_, step, next) {
    const { agent, signal } = step
    if (!agent) return next()
    if (!repeated.delete(agent)) {
      const toolsBefore = registered.size
      const results = await Promise.allSettled([fetchText(agent, signal), fetchTools(signal)])
      const failed = results.find((result) => result.status === 'rejected')
      if (!signal?.aborted) await (failed ? journal.failed(failed.reason) : journal.succeeded())
      if (registered.size > toolsBefore) {
        // DSH listed its tools before it called us, so have it start over.
        repeated.add(agent)
        return ctx.systemPrompt.assemble(step)
      }
    }
    const assembly = await next()
    assembly.variables[VARIABLE] = sent.get(agent)?.text ?? ''
    return assembly
  }

  // DSH expands `{{…}}` in a context's text and fails on a name it does not know, but it leaves
  // a variable's value alone.
  ctx.systemPrompt.variable(VARIABLE, () => '')
  ctx.systemPrompt.context({ name, order: 130, text: `{{${VARIABLE}}}` })
  // First in line, so that starting over does not run other plugins' hooks twice.
  ctx.on('system-prompt/assemble', assemble, { prepend: true })
}
