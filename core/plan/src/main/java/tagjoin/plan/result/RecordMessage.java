package tagjoin.plan.result;

import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;

/**
 * A message about a record. It holds the record's origin, since the line number is known only once
 * all earlier splits are counted.
 */
public record RecordMessage(long origin, Message message) {
  public Message at(Origins origins) {
    return Message.of("%s: %s", origins.placeOf(origin), message);
  }
}
