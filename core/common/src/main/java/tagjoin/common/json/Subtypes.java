package tagjoin.common.json;

import com.google.gson.Gson;
import com.google.gson.JsonParseException;
import com.google.gson.TypeAdapter;
import com.google.gson.TypeAdapterFactory;
import com.google.gson.reflect.TypeToken;
import com.google.gson.stream.JsonReader;
import com.google.gson.stream.JsonWriter;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Writes a value of one of tagjoin's interfaces under its class's name, as in {@code
 * {"tagjoin.plan.JoinKind$EquiJoin": {}}}. Only a task's settings and a work folder's manifests
 * hold such values, so a class can be renamed freely.
 */
final class Subtypes implements TypeAdapterFactory {
  @Override
  public <T> @Nullable TypeAdapter<T> create(Gson gson, TypeToken<T> type) {
    Class<? super T> parent = type.getRawType();
    if (!parent.isInterface() || !parent.getName().startsWith("tagjoin.")) {
      return null;
    }
    return new TypeAdapter<T>() {
      @Override
      public void write(JsonWriter out, T value) throws IOException {
        out.beginObject().name(value.getClass().getName());
        gson.toJson(value, value.getClass(), out);
        out.endObject();
      }

      @Override
      public T read(JsonReader in) throws IOException {
        in.beginObject();
        String name = in.nextName();
        T value = gson.fromJson(in, subtype(parent, name));
        in.endObject();
        return value;
      }
    }.nullSafe();
  }

  private static Class<?> subtype(Class<?> parent, String name) {
    try {
      return Class.forName(name, false, parent.getClassLoader()).asSubclass(parent);
    } catch (ClassNotFoundException e) {
      throw new JsonParseException(e);
    }
  }
}
