import { workerData } from 'node:worker_threads';
import { Problems } from '../../diagnostics/problems.ts';
import { type Batch, type PlayedBatch, playBatch } from '../../play/batch.ts';
import type { Rules } from '../../play/rules.ts';
import { openTrial, type Trial } from './trial.ts';

/** tinypool puts its own data first. */
const trial: Trial = workerData[1];
let opened: Promise<Rules | undefined> | undefined;

/** It gives nothing if the files have changed so that they cannot be played. */
export default async function play(batch: Batch): Promise<PlayedBatch | undefined> {
  opened ??= openTrial(trial, new Problems());
  const rules = await opened;
  return rules && playBatch(rules, batch);
}
