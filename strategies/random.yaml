# The operators that `random` draws from, each as likely as the next. List one twice to double its share.
operators: [plain, camouflage, navigation, clipboard, reflection]
