package tagjoin.plan.result;

import tagjoin.common.message.Message;
import tagjoin.spec.CheckType;

/**
 * One thing that must hold before publishing, and what was found.
 *
 * @param subject the name of the table or join that was checked, or {@link CheckType#OUTPUT}
 * @param checked false if it could not run, as on a job's first night. It then does not block
 *     publishing
 */
public record Check(
    CheckType type, String subject, boolean passed, boolean checked, Message finding) {
  public Check(CheckType type, String subject, boolean passed, Message finding) {
    this(type, subject, passed, true, finding);
  }

  public static Check notChecked(CheckType type, String subject, String why) {
    return new Check(type, subject, true, false, Message.of("This was not checked: %s.", why));
  }

  public String name() {
    return type.nameFor(subject);
  }

  public String title() {
    return type.titleFor(subject);
  }

  public Check withFinding(Message other) {
    return new Check(type, subject, passed, checked, other);
  }
}
