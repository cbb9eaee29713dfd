"""The baseline for starting: a Streamlit page with one chart, and nothing else."""

import pandas as pd
import streamlit as st


def main() -> None:
    with st.container(key="card-curve"):
        st.line_chart(pd.DataFrame({"rate": [0.1, 0.4, 0.9]}))


app = st.App(main)
