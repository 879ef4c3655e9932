# How each family of models is driven. The first row whose `names` matches the served name applies. See docs/models.md.
# What a row leaves out is: action_format json, native_tools true, most_actions 10, most_images 3, temperature 0,
# reasoning_tag thinking, reply_tokens 4096, thinking_limit max_tokens, image_tokens 600 and no cache_marks.

doubao-ui-tars: {names: 'doubao.*ui.?tars', coordinates: thousandths, action_format: ui_tars, native_tools: false, most_actions: 1}
ui-tars-1.5: {names: 'ui.?tars.?1[._-]5', coordinates: pixels, action_format: ui_tars, native_tools: false, most_actions: 1}
ui-tars: {names: 'ui.?tars', coordinates: thousandths, action_format: ui_tars, native_tools: false, most_actions: 1}
autoglm:
  names: autoglm
  coordinates: thousandths
  action_format: autoglm
  native_tools: false
  reasoning_tag: think
  most_actions: 1
  most_images: 1

# GUI-Owl 1.0 was trained from Qwen2.5-VL, and 1.5 from Qwen3-VL.
gui-owl-1.5: {names: 'gui.?owl.?(1[._-]5|[2-9][._]\d)', coordinates: thousandths, image_tokens: 400}
gui-owl: {names: 'gui.?owl', coordinates: pixels, image_tokens: 500}
qwen2.5-vl: {names: 'qwen.?2[._-]?5.?vl', coordinates: pixels, image_tokens: 500}
qwen3.5:
  names: 'qwen(.?3[._][5-9]|[4-9]|3-coder)'
  coordinates: thousandths
  action_format: xml
  reply_tokens: 8192
  thinking_limit: thinking_budget
  image_tokens: 400
qwen: {names: 'qwen|qvq', coordinates: thousandths, reply_tokens: 8192, thinking_limit: thinking_budget, image_tokens: 400}

glm: {names: glm, coordinates: thousandths, action_format: arg_keys, most_actions: 1, reply_tokens: 8192, image_tokens: 500}
doubao: {names: 'doubao|\bseed', coordinates: thousandths, reply_tokens: 8192, thinking_limit: max_completion_tokens}
# Kimi takes one temperature only, and thinks at length within the reply's limit.
kimi: {names: 'kimi|moonshot', coordinates: unit, temperature: default, reply_tokens: 32768}
claude: {names: claude, coordinates: pixels, cache_marks: true}
# Google advises against lowering the temperature of Gemini 3.
gemini: {names: gemini, coordinates: 0-999, most_actions: 1, temperature: default, reply_tokens: 16384, image_tokens: 1120}
openai-reasoning: {names: 'gpt-?([5-9]|oss)|(^|/)o[1-9]', coordinates: pixels, temperature: default, reply_tokens: 16384}
openai: {names: gpt, coordinates: pixels}
deepseek: {names: deepseek, coordinates: pixels, reply_tokens: 16384}

other: {names: '', coordinates: fractions}
