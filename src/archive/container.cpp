#include "archive/container.hpp"

#include <zlib.h>

#include <bit>
#include <boost/endian/conversion.hpp>
#include <msgpack/object.hpp>
#include <msgpack/pack.hpp>
#include <msgpack/unpack.hpp>

#include "core/error.hpp"

namespace kriga::impl {
namespace {

// As in PNG's, these bytes do not survive a transfer in text mode.
constexpr std::string_view magic = "\x89kriga\r\n";
constexpr std::size_t version_at = 8;
constexpr std::size_t length_at = 12;
constexpr std::size_t header_size = 20;
constexpr std::size_t checksum_size = 4;
constexpr std::size_t most_entries = 1000;  // in one map

template <class T>
void put_bytes(std::string& bytes, T value) {
  value = boost::endian::native_to_little(value);
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

template <class T>
T read(std::string_view bytes, std::size_t at) {
  T value = 0;
  bytes.copy(reinterpret_cast<char*>(&value), sizeof value, at);
  return boost::endian::little_to_native(value);
}

std::uint32_t checksum(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

template <class... Parts>
void require_valid(bool valid, const Parts&... message) {
  if (!valid) fail(Cause::invalid_file, message...);
}

struct Sink {
  std::string bytes;
  void write(const char* data, std::size_t size) { bytes.append(data, size); }
};

std::string payload_of(const Sections& sections) {
  Sink sink;
  msgpack::packer<Sink> packer(sink);
  const auto text = [&](std::string_view value) {
    packer.pack_str(value.size()).pack_str_body(value.data(), value.size());
  };
  packer.pack_map(sections.size());
  for (const auto& [title, section] : sections) {
    text(title);
    packer.pack_map(section.entries().size());
    for (const auto& [name, value] : section.entries()) {
      text(name);
      if (const auto* list = std::get_if<Vector>(&value)) {
        require(list->size() <= UINT32_MAX / sizeof(double), "'", name,
                "' is beyond the format's limit of 4 GiB");
        packer.pack_bin(list->size() * sizeof(double));
        for (const double number : *list)
          put_bytes(sink.bytes, std::bit_cast<std::uint64_t>(number));
      } else {
        text(std::get<std::string>(value));
      }
    }
  }
  return std::move(sink.bytes);
}

std::string_view payload_in(std::string_view file) {
  const std::size_t size = file.size();
  require_valid(magic.starts_with(file.substr(0, magic.size())),
                "this is not a kriga file: it lacks the signature");
  require_valid(size >= header_size + checksum_size, "the file is truncated: it has only ", size,
                " bytes");
  const auto version = read<std::uint32_t>(file, version_at);
  require_valid(version <= format_version, "the file has format version ", version,
                ", which is newer than this library's ", format_version, "; upgrade kriga");
  const auto length = read<std::uint64_t>(file, length_at);
  require_valid(size >= length, "the file is truncated: it has ", size, " of its ", length,
                " bytes");
  require_valid(size == length, "the file was altered: it has ", size, " bytes, and should have ",
                length);
  const std::string_view covered = file.substr(0, size - checksum_size);
  require_valid(version > 0 && checksum(covered) == read<std::uint32_t>(file, covered.size()),
                "the file was altered: its checksum does not match");
  return covered.substr(header_size);
}

std::span<const msgpack::object_kv> as_map(const msgpack::object& object) {
  require_valid(object.type == msgpack::type::MAP, "the file is malformed: a map was expected");
  return {object.via.map.ptr, object.via.map.size};
}

std::string as_text(const msgpack::object& object) {
  require_valid(object.type == msgpack::type::STR, "the file is malformed: text was expected");
  return {object.via.str.ptr, object.via.str.size};
}

Vector as_list(const msgpack::object_bin& bin) {
  require_valid(bin.size % sizeof(double) == 0,
                "the file is malformed: a list ends within a number");
  const auto* bytes = reinterpret_cast<const unsigned char*>(bin.ptr);
  Vector list(bin.size / sizeof(double));
  for (std::size_t i = 0; i < list.size(); ++i) {
    list[i] = std::bit_cast<double>(boost::endian::load_little_u64(bytes + i * sizeof(double)));
  }
  return list;
}

// Texts and lists stay where they are, and each map's size is bounded before it is allocated.
msgpack::object_handle parse(std::string_view payload) {
  const auto in_place = [](msgpack::type::object_type, std::size_t, void*) { return true; };
  const msgpack::unpack_limit limit(0, most_entries, payload.size(), payload.size(), 0, 2);
  try {
    std::size_t used = 0;
    msgpack::object_handle root =
        msgpack::unpack(payload.data(), payload.size(), used, in_place, nullptr, limit);
    require_valid(used == payload.size(), "the file is malformed: bytes follow its last section");
    return root;
  } catch (const msgpack::unpack_error& error) {
    fail(Cause::invalid_file, "the file is malformed: ", error.what());
  }
}

}  // namespace

std::string pack(const Sections& sections) {
  const std::string payload = payload_of(sections);
  std::string file(magic);
  put_bytes(file, format_version);
  put_bytes<std::uint64_t>(file, header_size + payload.size() + checksum_size);
  file += payload;
  put_bytes(file, checksum(file));
  return file;
}

Sections unpack(std::string_view file) {
  const msgpack::object_handle root = parse(payload_in(file));
  Sections sections;
  for (const auto& [title, entries] : as_map(root.get())) {
    Report& section = sections[as_text(title)];
    for (const auto& [name, value] : as_map(entries)) {
      if (value.type == msgpack::type::BIN) {
        section.add(as_text(name), as_list(value.via.bin));
      } else {
        section.add(as_text(name), as_text(value));
      }
    }
  }
  return sections;
}

}  // namespace kriga::impl
