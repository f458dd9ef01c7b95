package tagjoin.core.result;

import tagjoin.core.message.Message;
import tagjoin.core.row.Origins;

/**
 * Something to say about a record. Its line is known only once every chunk before it is counted.
 */
public record Remark(long origin, Message message) {
  public Message at(Origins origins) {
    return Message.of("%s: %s", origins.placeOf(origin), message);
  }
}
