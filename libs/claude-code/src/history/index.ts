// What reads or changes past conversations. None of it touches the store.
export { auditTranscripts, type Audit } from './audit.ts';
export { applyRepair, planRepair, type PlannedFix, type RepairPlan } from './repair.ts';
