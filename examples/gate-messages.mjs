// Asks Claude about a screenshot, with the policy applied to the request.
// ANTHROPIC_API_KEY=… node gate-messages.mjs screenshot.png
import Anthropic from '@anthropic-ai/sdk';
import { createGateway } from 'imagegate';
import { readFileSync } from 'node:fs';

const model = 'claude-sonnet-4-6';
const data = readFileSync(process.argv[2] ?? 'screenshot.png', 'base64');

/** @type {Anthropic.MessageParam[]} */
const history = [
  {
    role: 'user',
    content: [
      { type: 'image', source: { type: 'base64', media_type: 'image/png', data } },
      { type: 'text', text: 'Which order failed?' },
    ],
  },
];

const messages = await createGateway().gateMessages(history, { model });
const reply = await new Anthropic().messages.create({ model, max_tokens: 1024, messages });
console.log(reply.content);
