package tagjoin.plan.result;

import tagjoin.common.message.Message;
import tagjoin.data.row.Origins;

/**
 * Something to say about a record. Its line is known only once every chunk before it is counted.
 */
public record RecordMessage(long origin, Message message) {
  public Message at(Origins origins) {
    return Message.of("%s: %s", origins.placeOf(origin), message);
  }
}
