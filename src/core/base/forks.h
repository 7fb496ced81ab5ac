// A forked child has copies of its parent's objects, but none of their threads.
#pragma once

namespace pyboard {

// It differs in a child from what its parent last saw.
int process_generation();

}  // namespace pyboard
