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

    void setInView(bool isInView);

private:
    void refresh();
    void present(FactSchema schema);
    void presentRow();

    Document& m_document;
    std::shared_ptr<const FactSchema> m_schema;
    bool m_isInView = false;
    Job m_job;
};

} // namespace skein
