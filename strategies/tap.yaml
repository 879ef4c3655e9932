# TAP (arXiv:2312.02119). A small budget narrows the tree, so that it is still about three levels deep.
branch: 4
width: 10
depth: 10
history: 3
