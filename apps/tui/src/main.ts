#!/usr/bin/env node
import { runProgram } from './cli/program.ts';

// A reader such as `head` may leave early. What is under way still finishes, so an install is never cut short.
for (const stream of [process.stdout, process.stderr])
  stream.on('error', (error: NodeJS.ErrnoException) => {
    if (error.code !== 'EPIPE') throw error;
  });

await runProgram(process.argv);
