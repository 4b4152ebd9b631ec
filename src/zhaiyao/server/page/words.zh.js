// Everything that the page says in Chinese.
import { megabytes, remedyFor } from "./formats.js";

const METHODS = { auto: "auto（推荐）", lead: "开头几句" };
const REASONS = {
  "tells the main news": "核心事实",
  "opens the article": "开篇导语",
  "matches the title": "紧扣标题",
  "is echoed by the rest": "与后文呼应",
  "introduces the main terms": "引出关键信息",
  "says when": "交代时间",
  "states a decision or a result": "给出决定或结果",
  "adds what the other sentences leave out": "补充其他句子没有的信息",
  "gives a key figure": "给出关键数字",
  "is in a summary, results or conclusions": "出自摘要、结果或结论",
  "states an aim, a finding or a decision": "说明目标、发现或决定",
  "gives an amount": "给出数量",
  "holds the main terms": "包含关键词",
  "speaks for its part of the document": "概括所在部分",
};
const TROUBLE = {
  offline: "连不上服务，请确认它还在运行。",
  busy: "服务正忙，请稍后重试。",
  broken: "服务出了故障，请稍后重试。",
};
const FILE_FAULTS = {
  empty: "里没有文字。",
  no_text: "是扫描件，里面只有图片。请先做文字识别（OCR）。",
  corpus: "是表格或语料，不是单篇文档。请把要摘要的文字粘贴进来。",
  missing_extra: "打不开：服务没有安装读取这类文件的组件。请直接粘贴文字。",
  refused: "无法读取，可能已损坏或设有密码。请另存一份再试，或直接粘贴文字。",
};
const REMEDIES = {
  saveAsWord: "的格式无法读取。请另存为 .docx 或 PDF。",
  saveAsSlides: "的格式无法读取。请另存为 .pptx 或 PDF。",
  recognize: "是图片。请先做文字识别（OCR）。",
  unpack: "是压缩包。请先解压，再打开里面的文件。",
  convert: "的格式无法读取。请转换为 PDF、Word 或纯文本。",
};

export const CHINESE = {
  tagline: "挑出关键句，句句出自原文。",
  otherLanguage: "English",

  article: "原文",
  paste: "粘贴中文或英文文章。\n\n也可以把文件拖到这里：PDF、Word、PowerPoint、EPUB、网页、字幕或纯文本。",
  open: "打开文件",
  clear: "清空",
  edit: "编辑",
  editTip: "转为纯文本编辑，不再保留页码",
  undo: "找回上一篇",
  undoTip: "找回刚才被替换或清空的内容",
  opening: (name) => `正在读取 ${name}…`,
  cancel: "取消",
  hasTags: "这是 HTML，摘要时已忽略标签。",
  removeTags: "去掉标签",

  length: "长度",
  sentences: "句",
  characters: "字",
  notice50: "推送 · 50 字",
  card100: "卡片 · 100 字",
  question: "提问",
  ask: "可选：就原文提一个问题",
  compare: "比较不同方法",
  method: (name) => METHODS[name] ?? name,

  summary: "摘要",
  answer: "回答",
  likeliest: "最可能的答案",
  closest: "最接近的句子，未必是答案",
  backToSummary: "返回摘要",
  size: (characters, share) => `${characters} 字 · ${share}`,
  page: (number) => `第\u00a0${number}\u00a0页`,
  reason: (reason) => REASONS[reason] ?? reason,
  highlight: "在原文中标出这些句子",
  copy: "复制",
  copyMarkdown: "复制为 Markdown",
  copied: "已复制",
  notCopied: "复制失败",
  keyphrases: "关键词",
  outline: "目录",

  empty: "摘要会显示在这里。",
  working: "正在生成摘要…",
  searching: "正在查找答案…",
  noResult: "没有得到结果，原文仍然保留。",
  noMethod: "请至少勾选一种方法。",
  nothingAnswers: "原文里没有能回答这个问题的内容。可以换个说法，尽量用原文里的词。",
  nothingFits: "没有可显示的句子。请放宽长度，或补充原文。",

  retry: "重试",
  dismiss: "关闭",
  failure({ kind }, info) {
    if (kind === "too_large") return `原文超过了 ${megabytes(info)} MB 的上限，请分批处理。`;
    return TROUBLE[kind] ?? "按当前设置无法为这段文字生成摘要。";
  },
  fileFailure(name, { kind, format }, info) {
    if (TROUBLE[kind]) return `“${name}”没有打开。${TROUBLE[kind]}`;
    if (kind === "too_large") return `“${name}”超过了 ${megabytes(info)} MB 的上限。请拆分文件，或直接粘贴文字。`;
    return `“${name}”${kind === "unsupported" ? REMEDIES[remedyFor(format)] : FILE_FAULTS[kind]}`;
  },
};
