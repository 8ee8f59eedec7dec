#pragma once

#include "model/document.h"
#include "ui/widgets/form_dialog.h"

namespace skein {

/// The shown edges between the two ends of one edge, with the count and sum of each direction.
class BundleDialog : public FormDialog {
    Q_OBJECT

public:
    BundleDialog(QWidget& window, Document& document, ElementRef edge);

private:
    Job m_job;
};

} // namespace skein
