// The DSH side of dsh-notes. `dsh-notes dsh install` writes this file and replaces any edits.
//
// It moves JSON and knows nothing about notes: the text and the tools come from the binary.
// Nothing here may throw during a model step, because that would fail the user's turn.

import { spawn } from 'node:child_process'
import { on, once } from 'node:events'
import { mkdirSync, mkdtempSync, rmSync, symlinkSync } from 'node:fs'
import { rename, rm, writeFile } from 'node:fs/promises'
import { createServer } from 'node:net'
import { tmpdir } from 'node:os'
import { basename, join } from 'node:path'
import { setTimeout as pause } from 'node:timers/promises'
import { fileURLToPath } from 'node:url'

/**
 * @typedef {{ bin: string, dir: string, home: string }} Config
 * @typedef {{ name: string, description: string, parameters: object }} ToolSpec
 * @typedef {{ cwd?: string, parentSession?: string, origin?: string, createdAt?: number }} Header
 * @typedef {{ session: { id: string, header: Header }, status: string }} Agent
 * @typedef {{ agent?: Agent, signal?: AbortSignal }} Step
 * @typedef {{ question: { id: string }, seconds: number }} Ask
 * @typedef {{ answers: { id: string, selected: string[] }[] }} Answers
 * @typedef {{ ask(request: Step & { questions: object[] }): Promise<Answers> }} UserQuestions
 * @typedef {{ variables: Record<string, string> }} Assembly
 * @typedef {(draft: Assembly, step: Step, next: () => Promise<Assembly>) => Promise<Assembly>} Hook
 *
 * @typedef {object} Host The part of DSH's plugin context that we use.
 * @property {string} [baseUrl] The profile's directory.
 * @property {(event: string, hook: (...args: any[]) => unknown, options?: { prepend: boolean }) => void} on
 * @property {((service: 'userQuestions') => UserQuestions | undefined) & ((service: string) => any)} get
 * @property {(services: string[], start: (ctx: Host) => void) => void} inject
 * @property {(start: () => () => void) => void} effect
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
const RUN_DIR = fileURLToPath(new URL('run', import.meta.url))
const DISPATCH_PREFIX = 'note-dispatch-'
const STEP_MS = 2000
/** @type {Record<string, number>} */
const LONGER_MS = { tool: 10000, answer: 10000, event: 30000, tick: 600000 }
const SCHEDULE_MS = 30000
const RETRY_MS = 5000
const RETRIES = 60
const TICK_MS = 100
/** How often to look whether the user has answered a question in dsh-notes itself. */
const DECISION_MS = 1000
const MAX_REPLY = 2 ** 28
const MAX_KEPT_REPLY = 2 ** 20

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

/** @type {(value: unknown) => value is number} */
const isNumber = (value) => typeof value === 'number'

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
    const limit = LONGER_MS[verb] ?? STEP_MS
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
 * @returns {{ ok: T, ask?: Ask, held?: boolean }}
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
 * @typedef {{ session: string, turn: number, since: number, reply: string, ended: boolean }} Turn
 * @typedef {{ turns: Map<string, Turn>, stores: Map<string, string>, reports: Promise<void> }} Work
 */

/**
 * The dispatches under way, by request id. They outlive this module, which an update replaces.
 * @type {Work}
 */
const work = (/** @type {any} */ (globalThis)[Symbol.for(name)] ??= {
  turns: new Map(),
  stores: new Map(),
  reports: Promise.resolve(),
})

/**
 * Tells the binary when the turn that a dispatch asked for starts and ends.
 * @param {Host} ctx
 * @param {Config} config
 */
function followDispatches(ctx, config) {
  /** In order, and again while the store is busy. @type {(id: string, event: object) => Promise<void>} */
  const report = (id, event) =>
    (work.reports = work.reports.then(async () => {
      const store = { ...config, dir: work.stores.get(id) ?? config.dir }
      for (let attempt = 0; attempt < RETRIES; attempt++) {
        try {
          read(await run(store, 'event', { id, ...event }), isText)
          return
        } catch {
          await pause(RETRY_MS, undefined, { ref: false })
        }
      }
    }))

  /** @type {(id: string, turn: Turn, reason: string, detail?: string) => Promise<void>} */
  async function end(id, turn, reason, detail) {
    turn.ended = true
    // Through UTF-8 and back, since the binary refuses half a surrogate pair.
    const [session, reply] = [turn.session, Buffer.from(turn.reply.slice(0, MAX_KEPT_REPLY)).toString()]
    await report(id, { kind: 'ended', session, reason, detail, reply, ms: Date.now() - turn.since })
    work.turns.delete(id)
    work.stores.delete(id)
  }

  /** @type {(message: any) => string | undefined} */
  const idOf = ({ source }) => (String(source?.rpcId).startsWith(DISPATCH_PREFIX) ? source.rpcId : undefined)
  /** @type {(agent: Agent, turn: number) => Turn} */
  const begin = (agent, turn) => ({ session: agent.session.id, turn, since: Date.now(), reply: '', ended: false })
  /** @param {string} session */
  const open = (session) => [...work.turns].filter(([, turn]) => turn.session === session && !turn.ended)

  ctx.on('agent/inbox/claimed', ({ agent, message, turn }) => {
    const id = idOf(message)
    if (!id) return
    work.turns.set(id, begin(agent, turn))
    report(id, { kind: 'started', session: agent.session.id })
  })
  ctx.on('agent/inbox/discarded', ({ agent, message }) => {
    const id = idOf(message)
    if (id) end(id, begin(agent, 0), 'aborted')
  })
  ctx.on('session/event', (session, { type, data }) => {
    if (type !== 'assistant/message' && type !== 'turn/end') return
    for (const [id, turn] of open(session.id).filter(([, { turn }]) => turn === data.turn)) {
      if (type === 'turn/end') end(id, turn, data.reason.kind, data.reason.error?.message)
      else turn.reply = textOf(data.message.content) || turn.reply
    }
  })
  // DSH 0.1 can cancel a turn without ending it.
  ctx.on('agent/status', ({ agent, status }) => {
    if (status === 'idle') for (const [id, turn] of open(agent.session.id)) end(id, turn, 'aborted')
  })
}

/** @param {{ type: string, text?: string }[]} blocks */
const textOf = (blocks) => blocks.map((block) => (block.type === 'text' ? block.text : '')).join('')

/**
 * @typedef {(input: any, signal: AbortSignal, emit: (text: string) => void) => unknown} Verb
 * @param {Host} ctx
 * @returns {Record<string, Verb>} What the binary may ask of DSH.
 */
function verbs(ctx) {
  /** @type {(method: string, payload: any) => Promise<any>} */
  async function api(method, payload) {
    const controller = ctx.get('sessionController')
    if (controller) return controller[method](payload, new AbortController().signal)
    const rpcId = payload.requestId ?? crypto.randomUUID()
    const { result } = await ctx.get('apiProxy').sessions[method]({ rpcId, payload })
    if (!result.ok) throw Object.assign(new Error(result.error.message), { code: result.error.code })
    return result.value
  }

  /** Choosing a session's model also makes it the default, so these take turns putting that back. */
  let choosing = Promise.resolve()
  /** @type {(selection: object) => Promise<void>} */
  function selectModel(selection) {
    const chosen = choosing.then(async () => {
      const defaults = ctx.get('agentDefaultModel')
      const before = defaults.currentSelection()
      await api('selectModel', selection)
      await defaults.saveSelection(before)
    })
    choosing = chosen.catch(() => {})
    return chosen
  }

  const loaded = () =>
    ctx.get('agents').list().map((/** @type {Agent} */ { session, status }) => ({
      id: session.id,
      cwd: session.header.cwd,
      title: ctx.get('sessionTitle')?.get(session)?.title,
      subagent: session.header.origin === 'subagent',
      running: status === 'running',
      loaded: true,
      updatedMs: session.header.createdAt,
    }))

  return {
    loaded,
    async list() {
      return (await api('list', {})).items.map((/** @type {any} */ item) => ({
        id: item.sessionId,
        cwd: item.cwd,
        title: item.projections?.values.title ?? undefined,
        subagent: item.origin === 'subagent',
        running: item.running,
        loaded: ctx.get('agents').get(item.sessionId) !== undefined,
        blank: item.blank,
        updatedMs: item.updatedAt,
      }))
    },
    async create({ cwd, title, provider, model, preset }) {
      const workspaces = ctx.get('workspaceRegistry')?.list() ?? []
      const workspace = workspaces.find((/** @type {{ path: string }} */ { path }) => path === cwd)
      const { sessionId } = await api('create', workspace ? { workspaceId: workspace.id } : { cwd })
      if (model) await selectModel({ sessionId, provider, model })
      if (preset) ctx.get('permissionPresets').set(ctx.get('agents').get(sessionId).session, preset)
      if (title) await api('rename', { sessionId, title })
      return sessionId
    },
    async prompt({ session, id, text, store }) {
      work.stores.set(id, store)
      await api('prompt', { sessionId: session, requestId: id, mode: 'queue', content: [{ type: 'text', text }] })
      return null
    },
    async cancel({ session }) {
      await api('cancel', { sessionId: session })
      return null
    },
    turns: () => [...work.turns.keys()],
    model: () => ctx.get('agentDefaultModel').currentSelection(),
    async llm({ messages, provider, model, ...options }, signal, emit) {
      const route = model ? { provider, model } : ctx.get('agentDefaultModel').currentSelection()
      const message = (/** @type {{ role: string, text: string }} */ { role, text }) => ({
        id: crypto.randomUUID(),
        role,
        content: [{ type: 'text', text }],
        source: role === 'user' ? { kind: 'user' } : { kind: 'model', provider: route.provider, model: route.model },
      })
      let usage
      const request = { ...route, ...options, messages: messages.map(message), signal }
      for await (const chunk of ctx.get('llm').stream(request)) {
        if (chunk.type === 'text-delta') emit(chunk.text)
        if (chunk.type === 'usage') usage = chunk.usage
        if (chunk.type !== 'finish') continue
        const { kind, failure } = chunk.reason
        return { provider: route.provider, model: route.model, reason: kind, failure, usage }
      }
      throw new Error('the stream ended early')
    },
    search: ({ query, maxResults }, signal) => ctx.get('web').search({ query, maxResults }, signal),
  }
}

/**
 * Answers one request on a connection, whose closing cancels it.
 * @type {(socket: import('node:net').Socket, table: Record<string, Verb>) => Promise<void>}
 */
async function serve(socket, table) {
  const gone = new AbortController()
  socket.on('error', () => {}).on('close', () => gone.abort())
  /** @param {object} reply */
  const send = (reply) => socket.write(`${JSON.stringify(reply)}\n`)
  try {
    let line = ''
    for await (const [chunk] of on(socket.setEncoding('utf8'), 'data', { signal: gone.signal })) {
      line += chunk
      if (chunk.endsWith('\n')) break
    }
    const { verb, ...input } = JSON.parse(line)
    if (!Object.hasOwn(table, verb)) throw new Error(`unknown verb ${verb}`)
    send({ ok: await table[verb](input, gone.signal, (text) => send({ text })) })
  } catch (error) {
    send({ error: messageOf(error), code: String(/** @type {any} */ (error)?.code ?? '') })
  }
  socket.end()
}

/** @param {unknown} error */
const cannotListen = (error) => console.error(`dsh-notes: cannot listen: ${messageOf(error)}`)

/**
 * Listens, and has the binary look at the schedules, for as long as DSH serves sessions. A socket's
 * path must be short, so it is in a private temporary folder, and `run` holds a link to it.
 * @type {(ctx: Host, config: Config) => () => void}
 */
function listen(ctx, config) {
  const dir = mkdtempSync(join(tmpdir(), 'dsh-notes-'))
  const [path, link] = [join(dir, 's'), join(RUN_DIR, `${Date.now()}-${process.pid}`)]
  const table = verbs(ctx)
  const stopped = new AbortController()

  async function keepSchedules() {
    for (;;) {
      const next = await run(config, 'tick', {})
        .then((line) => read(line, isNumber).ok)
        .catch(() => SCHEDULE_MS)
      await pause(Math.min(next, SCHEDULE_MS), undefined, { ref: false, signal: stopped.signal })
    }
  }

  const server = createServer((socket) => serve(socket.unref(), table)).unref()
  once(server.listen(path), 'listening')
    .then(() => {
      stopped.signal.throwIfAborted()
      mkdirSync(RUN_DIR, { recursive: true, mode: 0o700 })
      symlinkSync(path, link)
      return keepSchedules()
    })
    .catch((error) => stopped.signal.aborted || cannotListen(error))

  function stop() {
    stopped.abort()
    server.close()
    process.off('exit', stop)
    for (const path of [link, dir]) rmSync(path, { force: true, recursive: true })
  }
  process.on('exit', stop)
  return stop
}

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
   * The labels that the user chose; none if they decided in dsh-notes meanwhile. Nothing if DSH has
   * nobody to ask, or nobody answers in time.
   * @type {(ask: Ask, step: Step) => Promise<string[] | undefined>}
   */
  async function askUser({ question, seconds }, { agent, signal }) {
    const deadline = new AbortController()
    const timer = setTimeout(() => deadline.abort(), seconds * 1000)
    try {
      const either = signal ? AbortSignal.any([signal, deadline.signal]) : deadline.signal
      const asked = Promise.resolve(ctx.get('userQuestions')?.ask({ agent, signal: either, questions: [question] }))
      const chosen = asked.then((reply) => reply?.answers.find((answer) => answer.id === question.id)?.selected)
      return await Promise.race([chosen, decidedElsewhere(question.id, either)])
    } catch {
      return undefined
    } finally {
      clearTimeout(timer)
      deadline.abort()
    }
  }

  /** @type {(plan: string, signal: AbortSignal) => Promise<string[]>} */
  async function decidedElsewhere(plan, signal) {
    for (;;) {
      await pause(DECISION_MS, undefined, { signal })
      const state = await run(config, 'state', { plan }, signal).then((reply) => read(reply, isText).ok).catch(() => 'waiting')
      if (state !== 'waiting') return []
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
      const { ok: text, held } = read(await run(config, 'prompt', input, signal), isText)
      sent.set(agent, { text, failures: 0 })
      // Work was left for this session's next activity, which is now. The step does not wait for it.
      if (held) run(config, 'event', { kind: 'active', session: agent.session.id }).catch(() => {})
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

  followDispatches(ctx, config)
  // The session service of DSH 0.2 and of 0.1. The `headless` profile has neither.
  for (const service of ['sessionController', 'apiProxy']) {
    ctx.inject([service], (served) => {
      try {
        served.effect(() => listen(served, config))
      } catch (error) {
        cannotListen(error)
      }
    })
  }
}
