#pragma once

#include "storage/graph/content.h"

#include <simdjson.h>

namespace skein::json {

namespace ondemand = simdjson::ondemand;

/// Packs JSON values as simdjson meets them. One per thread. False means invalid JSON, or `error`.
/// Include this from .cpp files only: it is slow to compile.
class ValuePacker {
public:
    bool fails(simdjson::error_code code)
    {
        if (code)
            error = code;
        return code != simdjson::SUCCESS;
    }

    /// `value` must be a string.
    bool readString(ondemand::value& value, std::string_view& text)
    {
        if (mayHaveEscapes)
            return !fails(value.get_string().get(text));
        const std::string_view token = value.raw_json_token();
        text = token.substr(1, token.rfind('"') - 1);
        return true;
    }

    template <class Visit>
    bool forEachMember(ondemand::value& value, const Visit& visit)
    {
        ondemand::object object;
        if (fails(value.get_object().get(object)))
            return false;
        for (auto entry : object) {
            ondemand::field field;
            std::string_view key;
            if (fails(std::move(entry).get(field)) || !readKey(field, key) || !visit(key, field.value()))
                return false;
        }
        return true;
    }

    bool readLabels(ondemand::value& value);
    bool readProperties(ondemand::value& value);
    /// With tags such as $date resolved.
    bool packResolved(std::string& out, ondemand::value& value);
    bool pack(std::string& out, ondemand::value& value, int depth);

    const char* textEnd = nullptr;
    bool mayHaveEscapes = true; // else strings are taken as they stand, which is much quicker
    std::vector<Name> labels;
    std::string properties;
    bool labelsAreSound = true;
    bool sawTag = false; // never cleared here
    simdjson::error_code error = simdjson::SUCCESS;

private:
    bool readKey(ondemand::field& field, std::string_view& key)
    {
        if (mayHaveEscapes)
            return !fails(field.unescaped_key().get(key));
        const char* start = field.key().raw();
        key = {start, size_t(std::find(start, textEnd, '"') - start)};
        return true;
    }
    static bool packNumber(std::string& out, ondemand::value& value);
    bool packList(std::string& out, ondemand::value& value, int depth);
    bool packMap(std::string& out, ondemand::value& value, int depth);

    std::string m_scratch;
    RecentName m_recentLabel;
    std::vector<RecentName> m_recentKeys;
    std::vector<uint64_t> m_keyLastUsed;
    uint64_t m_objectNumber = 0;
    bool m_valueHasTag = false;
};

} // namespace skein::json
