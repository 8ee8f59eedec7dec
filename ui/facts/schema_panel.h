#pragma once

#include "model/document.h"
#include "model/facts/fact_schema.h"
#include "ui/widgets/list_detail_panel.h"

namespace skein {

/// An fgraph file's violations, shapes and attributes.
class SchemaPanel : public ListDetailPanel {
    Q_OBJECT

public:
    explicit SchemaPanel(Document& document);

private:
    void refresh();
    void present(FactSchema schema);
    void presentRow();

    Document& m_document;
    std::shared_ptr<const FactSchema> m_schema;
    Job m_job;
};

} // namespace skein
