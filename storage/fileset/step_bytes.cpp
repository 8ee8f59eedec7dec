#include "storage/fileset/step_bytes.h"

#include "storage/graph/arena.h"
#include "storage/parallel.h"

#include <absl/container/flat_hash_map.h>

namespace skein {

static_assert(int(ValueKind::Map) == 21 && int(Kind::View) == 4, "these numbers are stored, so only add to them");

namespace {

constexpr uint8_t deletedFlag = 0x80;

Uuid takeUuid(const char*& in)
{
    in += sizeof(Uuid);
    return packing::load<Uuid>(in - sizeof(Uuid));
}

} // namespace

void StepEncoder::note(Name name)
{
    if (name.number() >= m_isNoted.size())
        m_isNoted.resize(size_t(name.number()) * 2 + 1);
    if (!m_isNoted[name.number()])
        m_names.push_back(name);
    m_isNoted[name.number()] = true;
}

void StepEncoder::add(const Change& change)
{
    m_changes += char(uint8_t(change.kind) | (change.deleted ? deletedFlag : 0));
    m_changes += packing::bytesOf(change.id);
    packing::putBytes(m_changes, change.key);
    if (change.kind == Kind::Edge || change.kind == Kind::Vector) {
        note(change.type);
        packing::putKey(m_changes, change.type);
        m_changes.append(packing::bytesOf(change.from)).append(packing::bytesOf(change.to));
    }
    change.content.forEachLabel([&](Name label) { note(label); });
    for (const Property& property : change.content)
        note(property.key);
    packing::putBytes(m_changes, change.content.packed());
}

std::vector<std::string> StepEncoder::take()
{
    if (m_changes.empty())
        return {};
    std::vector<std::string> pieces(2);
    std::string& bytes = pieces[0];
    packing::putNumber(bytes, m_names.size());
    for (const Name name : std::exchange(m_names, {})) {
        packing::putKey(bytes, name);
        packing::putBytes(bytes, name.text());
        m_isNoted[name.number()] = false;
    }
    pieces[1] = m_changes;
    m_changes.clear();
    return pieces;
}

void decodeStep(std::string_view bytes, const std::function<void(std::span<const Change>)>& take)
{
    constexpr size_t batchSize = 8192;
    const char* in = bytes.data();
    absl::flat_hash_map<uint64_t, Name> names;
    for (uint64_t left = packing::takeNumber(in); left > 0; --left) {
        const uint64_t number = packing::takeNumber(in);
        names[number] = Name(packing::takeBytes(in));
    }

    struct Batch {
        std::vector<Change> changes;
        Arena contents;
    };
    std::vector<Name> labels;
    std::string content;
    const char* const end = bytes.data() + bytes.size();
    const auto decode = [&](Batch& batch) {
        batch.contents = {};
        for (batch.changes.clear(); batch.changes.size() < batchSize && in != end;) {
            const auto flags = uint8_t(*in++);
            Change& change = batch.changes.emplace_back(Change{Kind(flags & ~deletedFlag), (flags & deletedFlag) != 0});
            change.id = takeUuid(in);
            change.key = packing::takeBytes(in);
            if (change.kind == Kind::Edge || change.kind == Kind::Vector) {
                change.type = names[packing::takeNumber(in)];
                change.from = takeUuid(in);
                change.to = takeUuid(in);
            }
            const ContentView stored(packing::takeBytes(in));
            labels.clear();
            stored.forEachLabel([&](Name label) { labels.push_back(names[label.number()]); });
            content.clear();
            packing::putLabels(content, labels);
            for (const Property& property : stored) {
                packing::putKey(content, names[property.key.number()]);
                content += property.value.packed();
            }
            change.content = ContentView(batch.contents.keep(content));
        }
    };
    // Each batch is decoded while the one before it is taken.
    Batch ready;
    Batch next;
    for (decode(ready); !ready.changes.empty(); std::swap(ready, next)) {
        parallelTasks(
            2, [&](size_t task, size_t) { task == 0 ? take(ready.changes) : decode(next); },
            in == end ? 1 : workerCount());
    }
}

} // namespace skein
