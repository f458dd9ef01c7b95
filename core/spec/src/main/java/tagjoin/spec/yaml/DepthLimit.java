package tagjoin.spec.yaml;

import java.util.Optional;
import java.util.function.Function;
import org.snakeyaml.engine.v2.events.CollectionEndEvent;
import org.snakeyaml.engine.v2.events.CollectionStartEvent;
import org.snakeyaml.engine.v2.events.Event;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.parser.Parser;
import tagjoin.common.message.FileLine;
import tagjoin.common.message.TagjoinException;

/** Stops a document that nests far deeper than any job, before composing it overflows the stack. */
final class DepthLimit implements Parser {
  private static final int DEEPEST = 50;

  private final Parser events;
  private final Function<Optional<Mark>, FileLine> places;
  private int depth;

  DepthLimit(Parser events, Function<Optional<Mark>, FileLine> places) {
    this.events = events;
    this.places = places;
  }

  @Override
  public Event next() {
    Event event = events.next();
    depth +=
        event instanceof CollectionStartEvent ? 1 : event instanceof CollectionEndEvent ? -1 : 0;
    if (depth > DEEPEST) {
      throw TagjoinException.wrongJob(
          "%s: Lists and mappings are nested more than %d deep here, which no job needs. Is it the"
              + " job file?",
          places.apply(event.getStartMark()), DEEPEST);
    }
    return event;
  }

  @Override
  public boolean hasNext() {
    return events.hasNext();
  }

  @Override
  public boolean checkEvent(Event.ID id) {
    return events.checkEvent(id);
  }

  @Override
  public Event peekEvent() {
    return events.peekEvent();
  }
}
