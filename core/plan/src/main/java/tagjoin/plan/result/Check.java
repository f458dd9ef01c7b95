package tagjoin.plan.result;

import tagjoin.common.message.Message;

/**
 * One thing that must hold before publishing, and what was found.
 *
 * @param checked false if it could not run, as on a job's first night. It then does not block
 *     publishing
 */
public record Check(String name, boolean passed, boolean checked, Message finding) {
  public Check(String name, boolean passed, Message finding) {
    this(name, passed, true, finding);
  }

  public static Check notChecked(String name, String why) {
    return new Check(name, true, false, Message.of("This was not checked: %s.", why));
  }
}
