#pragma once

#include "storage/fgraph/file/view.h"
#include "storage/fgraph/writing/transact.h"

/// Declarations and shapes: reading them, changing them, and moving them between stores as schema/1 manifests.
namespace skein::fgraph {

struct AttributeFilter {
    std::string prefix = {};
    bool includesSystem = false;
};

/// A short summary of each attribute.
Json attributes(const View& view, const AttributeFilter& filter = {});
/// `basis_tx`, `digest`, `attributes` and `shapes`.
Json schema(const View& view, const AttributeFilter& filter = {});

/// `fields` has any of type, many, unique, nohistory, dims, doc and vector_model, and "ref": true for that type.
Report declare(Database& database, const std::string& attribute, const Json& fields, const Guards& guards = {});
/// Creates or replaces a shape, given as {name, required, allowed, closed}.
Report declareShape(Database& database, const Json& shape, const Guards& guards = {});

Json exportManifest(const View& view);
Json checkManifest(const View& view, const Json& manifest);
/// Replaces every declaration and shape.
Report applyManifest(Database& database, const Json& manifest, const Guards& guards = {});

std::string digestOf(const Json& value);

} // namespace skein::fgraph
