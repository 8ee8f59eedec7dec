#include "storage/crystal/entity.h"
#include "storage/fileset/file_set.h"
#include "storage/json/json_writer.h"
#include "storage/json/value_packer.h"
#include "storage/limits.h"
#include "storage/wording.h"

namespace skein::crystal {

namespace {

namespace ondemand = simdjson::ondemand;

Change changeFor(Kind kind, std::string_view id)
{
    const bool isProperty = kind == Kind::Node && id.starts_with(propertyIdPrefix) && id != propertyIdPrefix;
    return Change{.kind = isProperty ? Kind::Property : kind}.named(
        id.substr(isProperty ? propertyIdPrefix.size() : 0));
}

class EntityParser : json::ValuePacker {
public:
    Status parse(std::string_view items, Kind kind, EntityBatch& batch)
    {
        m_text.assign("[").append(items).append("]");
        const size_t size = m_text.size();
        m_text.append(simdjson::SIMDJSON_PADDING, ' ');
        textEnd = m_text.data() + size;
        error = simdjson::TAPE_ERROR;
        m_problem.clear();
        mayHaveEscapes = items.contains('\\');
        const size_t had = batch.entities.size();
        if (readAll(size, kind, batch))
            return {};
        batch.entities.resize(had);
        return Error{ErrorCode::Damaged,
                     !m_problem.isEmpty() ? m_problem
                     : error == simdjson::DEPTH_ERROR
                         ? QObject::tr("A value is nested more than %1 levels deep.").arg(limits::valueDepth)
                     : error == simdjson::UTF8_ERROR ? QObject::tr("It is not UTF-8 text.")
                                                     : QObject::tr("It is not a valid JSON object.")};
    }

private:
    struct Fields {
        std::string_view id, type, from, to;
        bool isDirected = true;
    };

    bool readAll(size_t size, Kind kind, EntityBatch& batch)
    {
        ondemand::document document;
        ondemand::array array;
        if (fails(m_parser.iterate(m_text.data(), size, m_text.size()).get(document)) ||
            fails(document.get_array().get(array)))
            return false;
        for (auto entry : array) {
            ondemand::value item;
            if (fails(entry.get(item)) || !readEntity(item, kind, batch))
                return false;
        }
        const char* rest = nullptr;
        return document.current_location().get(rest) == simdjson::OUT_OF_BOUNDS;
    }

    bool refuse(std::string_view field)
    {
        m_problem = QObject::tr("The field %1 is missing, or does not hold what it should.").arg(inQuotes(field));
        return false;
    }

    static bool isNull(ondemand::value& value) { return value.raw_json_token().starts_with("null"); }

    bool readText(std::string_view key, ondemand::value& value, std::string_view& text)
    {
        return value.raw_json_token()[0] == '"' ? readString(value, text) : isNull(value) || refuse(key);
    }

    bool readScalar(ondemand::value& value, ValueView& scalar)
    {
        m_scalar.clear();
        if (!packResolved(m_scalar, value))
            return false;
        const char* in = m_scalar.data();
        scalar = ValueView::take(in);
        return true;
    }

    bool readField(Kind kind, std::string_view key, ondemand::value& value, Fields& fields, Entity& entity)
    {
        const char first = value.raw_json_token()[0];
        if (key == "id" || key == "type")
            return readText(key, value, key == "id" ? fields.id : fields.type);
        if (key == "properties")
            return first == '{' ? readProperties(value) : isNull(value) || refuse(key);
        if (kind == Kind::Node && key == "labels")
            return first == '[' ? readLabels(value) && (labelsAreSound || refuse(key)) : isNull(value) || refuse(key);
        if (kind == Kind::Edge && fields.from.empty() && (key == "source" || key == "source_id" || key == "from")) {
            entity.ends = key == "source" ? EndSpelling::Source
                          : key == "from" ? EndSpelling::From
                                          : EndSpelling::SourceId;
            return readText(key, value, fields.from);
        }
        if (kind == Kind::Edge && fields.to.empty() && (key == "target" || key == "target_id" || key == "to"))
            return readText(key, value, fields.to);
        ValueView scalar;
        if (!readScalar(value, scalar))
            return false;
        if (kind == Kind::Edge && key == "directed") {
            fields.isDirected = scalar.kind() == ValueKind::Null || scalar.toBool();
            return scalar.kind() <= ValueKind::Boolean || refuse(key);
        }
        if (kind == Kind::Edge && key == "weight") {
            m_weight = scalar;
            return scalar.kind() == ValueKind::Null || scalar.toNumber() || refuse(key);
        }
        json::appendString(m_unknown += ',', key);
        json::appendValue(m_unknown += ':', scalar);
        return true;
    }

    void packLabels(Name type, Entity& entity)
    {
        entity.quirks.hasLabelsButNoType = type.isEmpty() && !labels.empty();
        if (!type.isEmpty() && entity.change.kind == Kind::Node) {
            if (const auto repeat = std::find(labels.begin(), labels.end(), type); repeat != labels.end()) {
                entity.quirks.typeAmongLabels = uint32_t(repeat - labels.begin() + 1);
                labels.erase(repeat);
            }
            labels.insert(labels.begin(), type);
        }
        packing::putLabels(m_content, labels);
    }

    bool addOwnProperty(Name key, ValueView value)
    {
        if (ContentView(m_content).find(key))
            return refuse(key.text());
        packing::putKey(m_content, key);
        m_content += value.packed();
        return true;
    }

    bool readEntity(ondemand::value& item, Kind kind, EntityBatch& batch)
    {
        Fields fields;
        Entity& entity = batch.entities.emplace_back();
        labels.clear();
        properties.clear();
        m_unknown.clear();
        m_content.clear();
        m_weight = {};
        labelsAreSound = true;
        sawTag = false;
        if (!forEachMember(item, [&](std::string_view key, ondemand::value& value) {
                return readField(kind, key, value, fields, entity);
            }))
            return false;
        if (fields.id.empty() || (kind == Kind::Edge && (fields.from.empty() || fields.to.empty())))
            return refuse(fields.id.empty() ? "id" : fields.from.empty() ? "source" : "target");

        Change& change = entity.change = changeFor(kind, fields.id);
        packLabels(kind == Kind::Node ? m_type(fields.type) : Name(), entity);
        m_content += properties;
        if (kind == Kind::Edge) {
            change.type = m_type(fields.type.empty() ? absentName : fields.type);
            change.from = Uuid::forId(entity.fromKey = fields.from);
            change.to = Uuid::forId(entity.toKey = fields.to);
            if ((!fields.isDirected && !addOwnProperty(keys::directed(), Value::boolean(false))) ||
                (m_weight.view().kind() != ValueKind::Null && !addOwnProperty(keys::weight(), m_weight)))
                return false;
        }
        change.content = ContentView(m_content);
        entity.quirks.unknownFields = m_unknown;
        entity.mayHaveVectors = sawTag;
        entity.keepIn(batch.bytes);
        return true;
    }

    ondemand::parser m_parser;
    std::string m_text;
    std::string m_content;
    std::string m_unknown;
    std::string m_scalar;
    Value m_weight;
    RecentName m_type;
    QString m_problem;
};

} // namespace

Status parseEntities(std::string_view items, Kind kind, EntityBatch& batch)
{
    thread_local EntityParser parser;
    return parser.parse(items, kind, batch);
}

Entity Entity::deletionOf(Kind kind, std::string_view id)
{
    return {changeFor(kind, id).asDeletion()};
}

} // namespace skein::crystal
