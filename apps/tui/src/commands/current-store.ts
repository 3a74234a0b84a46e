import { openStore, type Store } from '@imagegate/gateway/store';
import { openGateway } from './open-gateway.ts';

/** The store that the policy names. */
export const currentStore = (): Store => openStore(openGateway().policy().policy);
