package tagjoin.core.result;

import tagjoin.core.message.Message;

/** One thing that must hold before publishing, and what was found. */
public record Check(String name, boolean passed, Message finding) {}
