// The entry of the thread that lays maps out. ELK answers its messages itself.

import "elkjs/lib/elk-worker.min.js";
